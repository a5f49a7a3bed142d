// The shapes of what clients and developers give `AuthorityPlugin`, and the words for its refusals.
import { z } from "zod";
import { GRAB_POLICIES } from "../../netcode/authority/body.ts";
import type { Act, RefusalReason } from "../../schema/messages.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { HANDS } from "../../schema/tracks.ts";

const real = z.number().min(-1e4).max(1e4);
const vector = z.object({ x: real, y: real, z: real });
const rotation = vector
  .extend({ w: real })
  .refine(({ x, y, z, w }) => Math.abs(Math.hypot(x, y, z, w) - 1) < 0.01, "must be a unit quaternion");
const pose = z.object({ position: vector, rotation });
const head = { body: z.string().max(64), act: z.int32().min(1), tenure: z.int32() };
const streamed = z.boolean();

export const actsSchema: z.ZodType<Act[]> = z
  .array(
    z.discriminatedUnion("type", [
      z.object({
        type: z.literal("grab"),
        ...head,
        hand: z.enum(HANDS),
        offset: pose,
        flightS: z.number().min(-1).max(60),
        landed: z.boolean(),
        streamed,
      }),
      z.object({
        type: z.enum(["release", "push"]),
        ...head,
        motion: pose.extend({ velocity: vector, spin: vector }),
        streamed,
      }),
      z.object({ type: z.literal("rest"), ...head, pose }),
    ]),
  )
  .max(32);

export const placementSchema = z.object({ position: vector, rotation: rotation.default(IDENTITY) });

export const bodySchema = z.strictObject({
  ...placementSchema.shape,
  kind: z.string().max(64).optional(),
  policy: z.enum(GRAB_POLICIES).default("earliest"),
  reachM: z.number().positive().max(100).default(0.25),
  maxSpeedMps: z.number().positive().max(1000).default(20),
  silenceMs: z.number().min(100).default(800),
  snap: z.boolean().default(false),
});

export const REFUSALS: Partial<Record<RefusalReason, string>> = {
  "unknown-body": "There is no such body.",
  "not-allowed": "The room does not allow this player to grab it now.",
  "out-of-reach": "The body was not within the hand's reach.",
  "too-late": "Someone else took it first.",
  held: "It cannot be taken from its holder.",
  "not-owner": "Only its owner can move it.",
  "too-fast": "It is faster than its maxSpeedMps.",
  "outside-world": "It is outside the world, and has been put back.",
  implausible: "It cannot have been there.",
};

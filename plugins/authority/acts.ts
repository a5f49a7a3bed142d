// The shapes of what clients and developers give `AuthorityPlugin`, and the words for its refusals.
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { callback } from "../../core/parse.ts";
import { GRAB_POLICIES } from "../../netcode/authority/body.ts";
import { LONGEST_LEG } from "../../netcode/flight/leg.ts";
import type { Act, RefusalReason } from "../../schema/messages.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { HANDS } from "../../schema/tracks.ts";
import { type Bounds, inside, type Vec3 } from "../../schema/vector.ts";

const real = z.number().min(-1e4).max(1e4);
const vector = z.object({ x: real, y: real, z: real }, "give { x, y, z }");
const rotation = z
  .object({ ...vector.shape, w: real }, "give a quaternion, { x, y, z, w }")
  .refine(({ x, y, z, w }) => Math.abs(Math.hypot(x, y, z, w) - 1) < 0.01, "must be a unit quaternion");
const pose = z.object({ position: vector, rotation });
const named = { body: z.string().max(64), act: z.int32().min(1) };
const head = { ...named, tenure: z.int32(), after: z.object(named).optional() };
const streamed = z.boolean();
const leg = z.string().max(LONGEST_LEG).optional();
const agoMs = z.number().min(0).optional();
const interception = { hand: z.enum(HANDS), flightS: z.number().min(-1).max(1e7), landed: z.boolean() };
const launch = { motion: pose.extend({ velocity: vector, spin: vector }), streamed, leg };

export const actsSchema: z.ZodType<Act[]> = z
  .array(
    z.discriminatedUnion("type", [
      z.object({ type: z.literal("grab"), ...head, ...interception, offset: pose, streamed }),
      z.object({
        type: z.literal("strike"),
        ...head,
        ...interception,
        ...launch,
        other: head.body.optional(),
        speedMps: real.min(0),
        agoMs: z.number().min(0).max(500),
      }),
      z.object({
        type: z.enum(["release", "push"]),
        ...head,
        ...launch,
        agoMs,
        flightS: interception.flightS.optional(),
        other: head.body.optional(),
        untracked: z.boolean().optional(),
      }),
      z.object({
        type: z.literal("insert"),
        ...head,
        socket: head.body,
        flightS: z.literal(0),
        landed: z.literal(false),
      }),
      z.object({ type: z.literal("meet"), ...head, other: head.body, position: vector, speedMps: real.min(0), agoMs }),
      z.object({ type: z.literal("regrip"), ...head, hand: z.enum(HANDS), offset: pose, second: vector.optional() }),
      z.object({ type: z.literal("extend"), ...head, leg }),
      z.object({
        type: z.literal("rest"),
        ...head,
        pose,
        agoMs,
        aboard: z.object({ platform: head.body, pose }).optional(),
      }),
    ]),
  )
  .max(32);

/** An object of options. The error for an unknown key lists the known ones. */
export const optionsOf = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> =>
  z.strictObject(shape, `give an object with keys from: ${Object.keys(shape).join(", ")}`);

export const idSchema = z.string().max(64);

const question = (act: string): z.ZodType =>
  callback<object>()
    .refine((ask) => ask.constructor.name !== "AsyncFunction", `it cannot be async: a ${act} is judged at once`)
    .optional();

export const authoritySchema = optionsOf({ canGrab: question("grab"), canStrike: question("strike") });

export const placementSchema = optionsOf({ position: vector, rotation: rotation.default(IDENTITY) });

/** A body outside the world could never be reached. */
export function checkInside(bounds: Bounds, id: string, position: Vec3): void {
  if (inside(bounds, position)) return;
  throw new LagroomError(
    `The position ${quote(position)} of ${quote(id)} is outside the world, which spans ${quote(bounds.min)} to ${quote(bounds.max)}. Move it, or widen MotionPlugin's bounds.`,
  );
}

/** The error for an id that is not among `known`. */
export function noSuch(what: string, id: unknown, known: Iterable<string>): LagroomError {
  return new LagroomError(`There is no ${what} ${quote(id)}. The room has ${quote([...known])}.`);
}

export const bodySchema = optionsOf({
  ...placementSchema.shape,
  kind: z.string().max(64).optional(),
  policy: z.enum(GRAB_POLICIES).default("earliest"),
  reachM: z.number().positive().max(100).default(0.25),
  rangeM: z.number().positive().max(100).optional(),
  radiusM: z.number().min(0).max(100).optional(),
  twoHands: z.boolean().optional(),
  maxSpeedMps: z.number().positive().max(1000).default(20),
  silenceMs: z.number().min(100, "give milliseconds, at least 100").default(800),
  snap: z.boolean().default(false),
  hinge: z.unknown().optional(),
  slider: z.unknown().optional(),
  bareHands: z.boolean().default(false),
  velocity: vector.optional(),
  spin: vector.optional(),
  falls: z.boolean().default(false),
});

export const REFUSALS: Partial<Record<RefusalReason, string>> = {
  malformed: "Its path cannot be read.",
  "unknown-body": "There is no such body.",
  "not-allowed": "The room does not allow this player to grab or strike it now.",
  "out-of-reach": "The body was not within the hand's reach.",
  "too-late": "Someone else took it first.",
  held: "It cannot be taken from its holder.",
  "not-owner": "Only its owner can move it.",
  "too-fast": "It is faster than its maxSpeedMps.",
  "outside-world": "It is outside the world, and has been put back.",
  implausible: "It cannot have been there.",
};

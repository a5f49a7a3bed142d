// The shapes of what developers give `AuthorityPlugin`, and the words for its refusals.
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { callback } from "../../core/parse.ts";
import { GRAB_POLICIES } from "../../netcode/authority/body.ts";
import type { RefusalReason } from "../../schema/messages.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { type Bounds, inside, type Vec3 } from "../../schema/vector.ts";

const real = z.number().min(-1e4).max(1e4);
const vector = z.object({ x: real, y: real, z: real }, "give { x, y, z }");
const rotation = z
  .object({ ...vector.shape, w: real }, "give a quaternion, { x, y, z, w }")
  .refine(({ x, y, z, w }) => Math.abs(Math.hypot(x, y, z, w) - 1) < 0.01, "must be a unit quaternion");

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
  "too-late": "Someone else was first to it, or to its socket.",
  held: "It cannot be taken from its holder.",
  "not-owner": "Only its owner can move it.",
  "too-fast": "It is faster than its maxSpeedMps.",
  "outside-world": "It is outside the world, and has been put back.",
  implausible: "It cannot have been there.",
};

// What a room gives to launch, give and lock a body, and to add a zone.
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { HANDS } from "../../schema/tracks.ts";
import { type Bounds, length, type Vec3, ZERO } from "../../schema/vector.ts";
import { optionsOf, placementSchema } from "./acts.ts";

export interface LaunchOptions {
  /** In metres a second, and no faster than the body's `maxSpeedMps`. */
  velocity: Vec3;
  /** About this axis, in radians a second. Default: none. */
  spin?: Vec3;
}

export interface ZoneOptions extends Bounds {
  /**
   * Players watch bodies cross its edge, as at a hoop. Clients are told of the box, and hold a flight short of it while
   * someone may yet turn out to have taken the body. Default false.
   */
  goal?: boolean;
}

const vector = placementSchema.shape.position;
const seats = z.array(z.int().min(1).max(255), "give a list of seats").max(255);

export const launchSchema = optionsOf({ velocity: vector, spin: vector.default(ZERO) });

export const giveSchema = z.object({ seat: z.int(), hand: z.enum(HANDS) });

export const lockSchema = z.union(
  [z.strictObject({ seats }), z.strictObject({ except: seats })],
  "give { seats: [...] } or { except: [...] } with seats from 1, or nothing to lock it for everyone",
);

/** A side may be infinite, as for all that lies beyond a line. */
const side = z.union([z.number(), z.literal([Infinity, -Infinity])], "give a number");
const corner = z.object({ x: side, y: side, z: side }, "give { x, y, z }");

export const zoneSchema = optionsOf({ min: corner, max: corner, goal: z.boolean().default(false) }).refine(
  ({ min, max }) => min.x <= max.x && min.y <= max.y && min.z <= max.z,
  "min must not be beyond max on any axis",
);

/** Clients would refuse to compute, and the server to believe, a flight that is too fast. */
export function checkSpeed(id: string, velocity: Vec3, maxSpeedMps: number): void {
  if (Math.fround(length(velocity)) <= Math.fround(maxSpeedMps) * 1.001) return;
  throw new LagroomError(
    `${quote(id)} cannot be launched at ${+length(velocity).toFixed(1)} m/s, since its maxSpeedMps is ${maxSpeedMps}. Raise that in add.`,
  );
}

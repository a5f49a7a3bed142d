import { callable, type Check, fields, notNegative, only, optional, positive, rule, vector } from "../../core/check.ts";
import type { Link } from "../../impairment/profile.ts";
import type { Physics } from "../../netcode/physics.ts";
import { type Hand, HANDS } from "../../schema/tracks.ts";
import type { Vec3 } from "../../schema/vector.ts";

export interface ScriptedPlayerOptions {
  /** The same as the room's page has, from `rapierPhysics`. */
  physics: Physics;
  /** Where its feet start, at any height. Default: at height 0, on a circle of 2 m about the origin, by its seat. */
  at?: Vec3;
  /** A preset, a delay or a profile for its own end of the connection. Default: the link is left as it is. */
  link?: Link;
  /** For its link, its sway and its slips. Default 1. Players in different seats differ under one seed. */
  seed?: string | number;
}

export interface StepOptions {
  /** Default: the right, or for `throw`, `release` and `strike` the hand that holds something. */
  hand?: Hand;
  /** The step fails if it takes longer. Default 30,000. */
  withinMs?: number;
}

export interface GrabOptions extends StepOptions {
  /** Where the hand closes, such as on a door's handle. Default: at the body's origin. */
  at?: Vec3;
}

export interface ThrowOptions extends StepOptions {
  /** The time to the target, which makes the flight flat or high. Default: 0.5, and 0.09 more for each metre. */
  flightS?: number;
  /** The SD of where it arrives, on each axis, for each metre of the way. Default 0. The games' bots have 0.05. */
  aimError?: number;
}

export interface StrikeOptions extends ThrowOptions {
  /** The body is met where it comes nearest to this place. Default: in front of the player, at waist height. */
  at?: Vec3;
}

const anything: Check = () => {};
const step = {
  hand: optional(rule((value) => HANDS.includes(value as Hand), 'give "left" or "right"')),
  withinMs: optional(rule((value) => typeof value === "number" && value > 0, "give a number above 0")),
};
const aim = { ...step, flightS: optional(positive), aimError: optional(notNegative) };

export const CHECKS = {
  player: only({ physics: fields({ createWorld: callable }), at: optional(vector), link: anything, seed: anything }),
  step: only(step),
  grab: only({ ...step, at: optional(vector) }),
  throw: only(aim),
  strike: only({ ...aim, at: optional(vector) }),
};

// What an avatar's sample holds after its poses and buttons, so that others can predict it.
import { defineReservedTrack, field } from "./track.ts";
import { type Vec3, ZERO } from "./vector.ts";

export const PARTS = ["head", "left", "right"] as const;
export type Part = (typeof PARTS)[number];

export interface Hints {
  /** Bits: a count of jumps for each of `PARTS`, and then `RESTING_BIT`. */
  marks: number;
  leftVelocity: Vec3;
  rightVelocity: Vec3;
}

export const NO_HINTS: Hints = { marks: 0, leftVelocity: ZERO, rightVelocity: ZERO };

const velocity = field.vector(0.03);
export const hintsTrack = defineReservedTrack<Hints>(0, {
  marks: field.integer,
  leftVelocity: velocity,
  rightVelocity: velocity,
});

/** Jumps are counted, and not flagged, so that one shows even if the sample just after it is lost or left out. */
const JUMP_BITS = 4;
const JUMP_MASK = (1 << JUMP_BITS) - 1;
const SHIFTS = { head: 0, left: JUMP_BITS, right: 2 * JUMP_BITS };

export const jumpsOf = (marks: number, part: Part): number => (marks >> SHIFTS[part]) & JUMP_MASK;
export const countJump = (marks: number, part: Part): number =>
  (marks & ~(JUMP_MASK << SHIFTS[part])) | (((jumpsOf(marks, part) + 1) & JUMP_MASK) << SHIFTS[part]);

/** The player is still, and will send the next sample when they move or after `REST_MS`. */
export const RESTING_BIT = 1 << (PARTS.length * JUMP_BITS);
export const REST_MS = 200;
export const isResting = (marks: number): boolean => (marks & RESTING_BIT) !== 0;

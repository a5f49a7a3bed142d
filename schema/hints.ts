// What an avatar's sample holds after its poses and buttons, so that others can predict it.
import { defineReservedTrack, field } from "./track.ts";
import { type Vec3, ZERO } from "./vector.ts";

export const PARTS = ["head", "left", "right"] as const;
export type Part = (typeof PARTS)[number];

export interface Hints {
  /** Bits: a count of jumps for each of `PARTS`, then `RESTING_BIT`, and then what is ridden. */
  marks: number;
  /** A rider's velocities are in the frame of the platform. */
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

/** A rider's marks go on with the platform's index, and the low bits of the serial of the last move that they knew. */
const RIDE_SHIFT = PARTS.length * JUMP_BITS + 1;
const RIDE_BITS = 6;
const SERIAL_MASK = 31;

export const markRide = (marks: number, index: number, serial: number): number =>
  marks | ((index | ((serial & SERIAL_MASK) << RIDE_BITS)) << RIDE_SHIFT);
/** The index of the platform that is ridden, or 0. */
export const rideOf = (marks: number): number => (marks >> RIDE_SHIFT) & ((1 << RIDE_BITS) - 1);
/** The serial of the last move that the rider knew, given the newest that the receiver knows. */
export function heardSerial(marks: number, newest: number): number {
  const behind = (newest - (marks >> (RIDE_SHIFT + RIDE_BITS))) & SERIAL_MASK;
  // A sample can overtake the patch with the last few moves.
  return behind > SERIAL_MASK - 3 ? newest : newest - behind;
}

// The spring between two holders. The server judges with it and the clients predict with it.
import { addScaled, clamp, dot, lerp, normalize, sub, type Vec3 } from "../../schema/vector.ts";
import { GONE_MS, SILENT_MS } from "../link.ts";

/** A holder who has heard nothing for this long is guessing, and is not blamed for getting out of step. */
export const GUESSING_MS = 250;
/** A holder's silence of this length is a stall, during which the body hangs still. */
export const STALL_MS = SILENT_MS;
/** The body waits this long for a stalled holder, and then drops. */
export const WAIT_MS = GONE_MS;

/** Two people keep in step over this much delay without help. */
const HARMLESS_MS = 30;
/** This much delay beyond the harmless halves the stiffness. */
const HALVING_MS = 200;
const SOFTEST = 0.25;

/**
 * The share of the stiffness to keep against the hands' moving out of line, for a delay from hand to hand. Each holder
 * learns of the other's moves that much later, so the gap that opens meanwhile must cost less force.
 */
export const firmnessFor = (delayMs: number): number =>
  clamp(HALVING_MS / (HALVING_MS + Math.max(0, delayMs - HARMLESS_MS)), SOFTEST, 1);

/** A hand, and where on the body it holds. */
export interface Holding {
  point: Vec3;
  anchor: Vec3;
}

/** Where two hands want the body's centre. */
export const between = (a: Holding, b: Holding): Vec3 => lerp(sub(a.point, a.anchor), sub(b.point, b.anchor), 0.5);

/** How far `own` is from its place, across the line between the two grips. */
export function outOfLine(own: Holding, other: Holding): Vec3 {
  const axis = normalize(sub(own.anchor, other.anchor));
  const apart = sub(sub(own.point, own.anchor), between(own, other));
  return addScaled(apart, axis, -dot(apart, axis));
}

/** Where `own` acts through the softened coupling. Squeezing, letting go and moving together pass unchanged. */
export const softened = (own: Holding, other: Holding, firmness: number): Vec3 =>
  addScaled(own.point, outOfLine(own, other), firmness - 1);

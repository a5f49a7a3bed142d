// The spring between two holders. The server judges with it and the clients predict with it.
import { add, addScaled, clamp, dot, lerp, normalize, scale, sub, type Vec3 } from "../../schema/vector.ts";

/** A holder's silence is a stall after this long, and the body waits. */
export const STALL_MS = 500;
/** How long it waits. */
export const WAIT_MS = 10_000;

/** Two people keep in step over this much delay without help. */
const HARMLESS_MS = 30;
/** This much more halves the stiffness. */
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

/**
 * Where `own` acts through the softened coupling. Squeezing, letting go and moving together pass unchanged. It is a
 * plain spring in series with the grip, so it stores energy and makes none.
 */
export function softened(own: Holding, other: Holding, firmness: number): Vec3 {
  const axis = normalize(sub(own.anchor, other.anchor));
  const apart = sub(sub(own.point, own.anchor), between(own, other));
  const outOfLine = addScaled(apart, axis, -dot(apart, axis));
  return add(own.point, scale(outOfLine, firmness - 1));
}

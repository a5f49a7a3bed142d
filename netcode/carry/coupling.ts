// The spring between two holders. The server judges with it and the clients predict with it.
import { addScaled, dot, length, lerp, limit, normalize, scale, sub, type Vec3 } from "../../schema/vector.ts";
import { GONE_MS, SILENT_MS } from "../link.ts";
import { type Firmness, KNEE_M } from "./give.ts";

/** A holder who has heard nothing for this long is guessing, and is not blamed for getting out of step. */
export const GUESSING_MS = 250;
/** A holder's silence of this length is a stall, during which the body hangs still. */
export const STALL_MS = SILENT_MS;
/** The body waits this long for a stalled holder, and then drops. */
export const WAIT_MS = GONE_MS;

/** A hand, and where on the body it holds. */
export interface Holding {
  point: Vec3;
  anchor: Vec3;
}

/** Where two hands want the body's centre. */
export const between = (a: Holding, b: Holding): Vec3 => lerp(sub(a.point, a.anchor), sub(b.point, b.anchor), 0.5);

/**
 * How far `own` is from its place, in the way that strains the grip. For a pressed body that is across the line between
 * the grips. A held body turns with its hands, so for that it is along the line.
 */
export function outOfLine(own: Holding, other: Holding, pressed: boolean): Vec3 {
  const [span, grips] = [sub(own.point, other.point), sub(own.anchor, other.anchor)];
  if (!pressed) return scale(normalize(span), (length(span) - length(grips)) / 2);
  const axis = normalize(grips);
  return scale(addScaled(span, axis, -dot(span, axis)), 0.5);
}

/** Where `own` acts through the coupling. Squeezing, letting go, turning and moving together pass unchanged. */
export function softened(own: Holding, other: Holding, pressed: boolean, firmness: Firmness): Vec3 {
  const out = outOfLine(own, other, pressed);
  const near = limit(out, KNEE_M / firmness.near);
  return addScaled(addScaled(own.point, near, firmness.near - 1), sub(out, near), firmness.far - 1);
}

// The spring between two holders. The server judges with it and the clients predict with it.
import { addScaled, clamp, dot, length, lerp, limit, normalize, scale, sub, type Vec3 } from "../../schema/vector.ts";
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
 * How much of a change along the line between the grips may be the link's doing, for each hand. It is counted from
 * `restM`, which is the opening that the hands have by choice.
 */
export interface Leeway {
  restM: number;
  mostM: number;
}

export const NO_LEEWAY: Leeway = { restM: 0, mostM: 0 };

/**
 * The unit vector along the line between the grips, towards `own`, and how far outside its grip each hand is. A squeeze
 * is a negative opening. A held body turns with its hands, so its line is theirs.
 */
export function alongGrips(own: Holding, other: Holding, pressed: boolean): { axis: Vec3; openingM: number } {
  const [span, grips] = [sub(own.point, other.point), sub(own.anchor, other.anchor)];
  const axis = normalize(pressed ? grips : span);
  return { axis, openingM: (dot(span, axis) - length(grips)) / 2 };
}

/**
 * How far `own` is from its place: across the line between the grips, and along it as far as the leeway goes. An
 * opening counts for `graceM` further.
 */
export function outOfLine(own: Holding, other: Holding, pressed: boolean, { restM, mostM }: Leeway, graceM = 0): Vec3 {
  const span = sub(own.point, other.point);
  const { axis, openingM } = alongGrips(own, other, pressed);
  const across = scale(addScaled(span, axis, -dot(span, axis)), 0.5);
  return addScaled(across, axis, clamp(openingM - restM, -mostM, mostM + graceM));
}

/** Where a hand at `point` acts through the coupling, when it is out of line by `out`. All else passes unchanged. */
export function softened(point: Vec3, out: Vec3, firmness: Firmness): Vec3 {
  const near = limit(out, KNEE_M / firmness.near);
  return addScaled(addScaled(point, near, firmness.near - 1), sub(out, near), firmness.far - 1);
}

// Free flight under gravity and drag, and the lob that reaches a point.
import { addScaled, clamp, flatDistance, GRAVITY_MPS2, scale, sub, UP, type Vec3 } from "../../schema/vector.ts";

/** A lob to a point above the hand has been falling for this long when it gets there, so it is steep enough for a hoop. */
const FALLING = { leastS: 0.3, mostS: 0.55, perMetreS: 0.12 };
/** Under less gravity than this, which is below the Moon's, a lob would take too long to come down. */
const WEIGHTLESS_MPS2 = 1;

/** The time that a gentle lob takes. A high one comes down at least as steeply as it would on Earth. */
export function lobTimeS(from: Vec3, to: Vec3, gravityMps2: number): number {
  const riseM = to.y - from.y;
  const gentleS = Math.min(1, 0.55 + 0.08 * flatDistance(from, to));
  if (riseM < 0.4 || gravityMps2 < WEIGHTLESS_MPS2) return gentleS;
  const fallingS = clamp(FALLING.perMetreS * flatDistance(from, to), FALLING.leastS, FALLING.mostS);
  const onEarthS = fallingS + Math.sqrt(fallingS ** 2 + (2 * riseM) / GRAVITY_MPS2);
  return Math.max(gentleS, onEarthS * Math.sqrt(GRAVITY_MPS2 / gravityMps2));
}

/** After `afterS`, a body has gone as far as its first velocity takes it in `coastS`, and has fallen `fallM` from there. */
function drift(afterS: number, gravityMps2: number, drag: number): { coastS: number; fallM: number } {
  if (drag <= 1e-4) return { coastS: afterS, fallM: (gravityMps2 * afterS ** 2) / 2 };
  const coastS = -Math.expm1(-drag * afterS) / drag;
  return { coastS, fallM: (gravityMps2 * (afterS - coastS)) / drag };
}

/** Where a thrown body is after a time. `drag` is the share of its speed that it loses each second. */
export function ballistic(from: Vec3, velocity: Vec3, afterS: number, gravityMps2 = GRAVITY_MPS2, drag = 0): Vec3 {
  const { coastS, fallM } = drift(afterS, gravityMps2, drag);
  return addScaled(addScaled(from, velocity, coastS), UP, -fallM);
}

/** The velocity that the same body has by then. */
export function velocityAfter(velocity: Vec3, afterS: number, gravityMps2: number, drag: number): Vec3 {
  const { coastS } = drift(afterS, gravityMps2, drag);
  return addScaled(scale(velocity, 1 - drag * coastS), UP, -gravityMps2 * coastS);
}

/** The velocity of a lob. */
export function lobVelocity(from: Vec3, to: Vec3, gravityMps2: number, drag = 0): Vec3 {
  const { coastS, fallM } = drift(lobTimeS(from, to, gravityMps2), gravityMps2, drag);
  return scale(addScaled(sub(to, from), UP, fallM), 1 / coastS);
}

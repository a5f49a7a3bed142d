// How a stylus holds the ring: a spring to a point on the rim, which slides when friction can no longer keep it.
import { type Feel, GRAVITY_MPS2, type Pose, Quat, STYLUS, Vec3 } from "../../../api/schema.ts";
import { RING } from "./layout.ts";

export const RIM = {
  /** From the ring's centre to the centre of a tip that just touches it. */
  radiusM: RING.radiusM + RING.tubeM + STYLUS.tipRadiusM,
  /** A tip further above or below the middle has slipped off. */
  halfHeightM: RING.tubeM + STYLUS.tipRadiusM,
  stiffnessNpm: 100,
  friction: 1.5,
};

export const WEIGHT_N = RING.massKg * GRAVITY_MPS2;
/** Pressed less than this by each, the ring slides down between the tips. */
export const LEAST_PRESS_N = WEIGHT_N / 2 / RIM.friction;
export const FEEL: Feel = { stiffnessNpm: RIM.stiffnessNpm, sagM: WEIGHT_N / 2 / RIM.stiffnessNpm, pressed: true };

/** A tip that is first found deeper than this is in the hole, and came from above. */
const ENTRY_M = 0.07;
/** The cosine of the largest tilt at which the rim can be pressed. */
const LEVEL = 0.85;

export const isLevel = ({ rotation }: Pose): boolean => Math.abs(Quat.rotate(rotation, Vec3.UP).y) > LEVEL;

const onRim = (point: Vec3): Vec3 => ({ ...Vec3.scale(Vec3.normalize(Vec3.flat(point)), RIM.radiusM), y: point.y });

/** Where a tip holds the rim, from the ring's centre, given where it did a moment ago. Undefined if it does not. */
export function touchRim(tip: Vec3, ring: Pose, last: Vec3 | undefined): Vec3 | undefined {
  const from = Vec3.sub(tip, ring.position);
  if (!last) {
    const depthM = RIM.radiusM - Vec3.length(Vec3.flat(from));
    const meets = depthM > 0 && depthM < ENTRY_M && Math.abs(from.y) < RIM.halfHeightM;
    return meets && isLevel(ring) ? onRim(from) : undefined;
  }
  const normal = Vec3.normalize(Vec3.flat(last));
  const stretch = Vec3.sub(last, from);
  const depthM = Vec3.dot(stretch, normal);
  if (depthM <= 0 || depthM > RIM.radiusM) return undefined;
  const along = Vec3.addScaled(stretch, normal, -depthM);
  const slipM = Vec3.length(along) - RIM.friction * depthM;
  const anchor = slipM > 0 ? onRim(Vec3.addScaled(last, Vec3.normalize(along), -slipM)) : last;
  return Math.abs(anchor.y) <= RIM.halfHeightM ? anchor : undefined;
}

/** The part of a force on a tip that is a press on the rim. */
export const pressOf = (force: Vec3, anchor: Vec3): number => Vec3.dot(force, Vec3.normalize(Vec3.flat(anchor)));

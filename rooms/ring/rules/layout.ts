// The table, the poles and the ring. Qin et al. (2013) give no sizes, so these are ours.
import { clamp, facing, type Pose, Quat, vec, Vec3 } from "../../../api/schema.ts";

export const TABLE = { topM: 0.9, halfLengthM: 0.75, halfWidthM: 0.32 };
export const POLE = { radiusM: 0.045, heightM: 0.26 };
/** It lies level. `radiusM` is to the middle of its tube. */
export const RING = { id: "ring", radiusM: 0.1, tubeM: 0.02, massKg: 0.2 };

/** The height of the ring's centre when it lies on the table. */
export const SEATED_M = TABLE.topM + RING.tubeM;
/** With its centre above this, the ring is clear of the poles. */
export const CLEAR_M = TABLE.topM + POLE.heightM + RING.tubeM;

/** Where the ring's centre sits on the first pole, and on the second. */
export const START = vec(-0.35, SEATED_M, 0);
export const GOAL = vec(0.35, SEATED_M, 0);
export const HOME: Pose = { position: START, rotation: Quat.IDENTITY };

/** The players face each other across the table. This points from its middle to a seat. */
export const sideOf = (seat: number): Vec3 => vec(0, 0, seat === 2 ? -1 : 1);

/** On the floor, facing the table. */
export const startOf = (seat: number): Pose => ({
  position: vec(0, 0, sideOf(seat).z * 0.6),
  rotation: facing(sideOf(3 - seat)),
});

export const overTable = ({ x, z }: Vec3): boolean => Math.abs(x) < TABLE.halfLengthM && Math.abs(z) < TABLE.halfWidthM;

/** Whether a pole passes through a ring that is centred here. */
export const threaded = (centre: Vec3, pole: Vec3): boolean =>
  centre.y < CLEAR_M - RING.tubeM && Vec3.flatDistance(centre, pole) < RING.radiusM;

/** From a pole's axis to the centre of a ring that touches it from inside, and from outside. */
const PLAY_M = RING.radiusM - RING.tubeM - POLE.radiusM;
const BESIDE_M = RING.radiusM + RING.tubeM + POLE.radiusM;
/** A pole's top is a half sphere. The middle of the tube keeps this far from that sphere's centre. */
const DOME_M = POLE.radiusM + RING.tubeM;
const SHOULDER_M = TABLE.topM + POLE.heightM - POLE.radiusM;

/** How far a level ring that is centred here is from the nearer pole. */
export function poleGapM(centre: Vec3): number {
  const pole = centre.x < 0 ? START : GOAL;
  return Math.hypot(Vec3.flatDistance(centre, pole) - RING.radiusM, Math.max(0, centre.y - SHOULDER_M)) - DOME_M;
}

/** How far a level ring gets on its way between two places: what the physics does, in a form that a client can afford. */
export function confine(from: Vec3, to: Vec3): Vec3 {
  const wanted = overTable(to) && to.y < SEATED_M ? { ...to, y: SEATED_M } : to;
  const pole = from.x < 0 ? START : GOAL;
  const axis = { ...pole, y: wanted.y };
  const out = Vec3.flat(Vec3.sub(wanted, pole));
  const awayM = Vec3.flatDistance(wanted, pole);
  if (from.y < SHOULDER_M + 0.001) {
    const around = Vec3.flatDistance(from, pole) < RING.radiusM;
    if (wanted.y < SHOULDER_M && around) return Vec3.addScaled(axis, Vec3.limit(out, PLAY_M), 1);
    if (wanted.y < SHOULDER_M) return awayM < BESIDE_M ? Vec3.addScaled(axis, Vec3.normalize(out), BESIDE_M) : wanted;
  }
  // Near the top, the nearest part of the tube slides over the dome, or stays on the side that it came from.
  const across = awayM - RING.radiusM;
  const above = Math.max(0, wanted.y - SHOULDER_M);
  const crossed = from.y < SHOULDER_M + DOME_M * 0.9 && (Vec3.flatDistance(from, pole) - RING.radiusM) * across < 0;
  const sideM = crossed ? -Math.sign(across) * 0.001 : across;
  const gapM = Math.hypot(sideM, above);
  if (gapM >= DOME_M && !crossed) return wanted;
  const rise = clamp(above / DOME_M, 0, 1);
  const [outM, upM] = crossed ? [Math.sign(sideM) * Math.sqrt(1 - rise * rise), rise] : [sideM / gapM, above / gapM];
  const y = above > 0 ? SHOULDER_M + upM * DOME_M : wanted.y;
  return gapM === 0 ? from : Vec3.addScaled({ ...pole, y }, Vec3.normalize(out), RING.radiusM + outM * DOME_M);
}

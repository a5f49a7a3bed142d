// The operating room, and what is in it. Milef et al. (2021) give no sizes, so these are ours.
import { type Bounds, facing, type Pose, vec, Vec3 } from "../../../api/schema.ts";

export const SEATS = 3;
export const HALF_WIDTH_M = 4.2;
export const CEILING_M = 3.2;
export const CIRCLE_RADIUS_M = 0.6;
export const EXTINGUISHER = { id: "extinguisher", radiusM: 0.075, heightM: 0.42, reachM: 0.22 };

/** From the room's centre. It puts the players 3 m apart. */
const CIRCLE_M = Math.sqrt(3);
/** From a player's circle to each of their fires. */
const FIRE_M = 1.9;
const FIRE_SPREAD = 0.95;
const FIRE_HEIGHT_M = 0.95;

const angleOf = (seat: number): number => ((seat - 1) * 2 * Math.PI) / SEATS;
const outwards = (angle: number): Vec3 => vec(Math.sin(angle), 0, Math.cos(angle));

/** The centre of a seat's start circle, on the floor, facing the middle of the room. */
export function startOf(seat: number): Pose {
  const out = outwards(angleOf(seat));
  return { position: Vec3.scale(out, CIRCLE_M), rotation: facing(Vec3.scale(out, -1)) };
}

/** Locations 0-2 are seat 1's, 3-5 seat 2's and 6-8 seat 3's. */
export const ownerOf = (location: number): number => 1 + Math.floor(location / 3);

/** The base of each location's flames. */
export const LOCATIONS: readonly Vec3[] = Array.from({ length: 9 }, (_, location) => {
  const seat = ownerOf(location);
  const out = outwards(angleOf(seat) + ((location % 3) - 1) * FIRE_SPREAD);
  return { ...Vec3.addScaled(startOf(seat).position, out, FIRE_M), y: FIRE_HEIGHT_M };
});

/** Where the extinguisher waits at the start: at seat 1's right hand. */
export const STAND: Pose = { position: vec(0.35, 1.05, CIRCLE_M - 0.4), rotation: startOf(1).rotation };

const [w, thick] = [HALF_WIDTH_M, 1];
const far = w + thick;

/** The extinguisher hits only the floor, the walls and the ceiling. */
export const SCENERY: Bounds[] = [
  { min: vec(-far, -thick, -far), max: vec(far, 0, far) },
  { min: vec(-far, CEILING_M, -far), max: vec(far, CEILING_M + thick, far) },
  { min: vec(-far, 0, -far), max: vec(-w, CEILING_M, far) },
  { min: vec(w, 0, -far), max: vec(far, CEILING_M, far) },
  { min: vec(-far, 0, -far), max: vec(far, CEILING_M, -w) },
  { min: vec(-far, 0, w), max: vec(far, CEILING_M, far) },
];

/** A true cylinder would roll for ever, so it has twelve sides. It stands along y. */
export const EXTINGUISHER_HULL: Vec3[] = Array.from({ length: 24 }, (_, corner) => ({
  ...Vec3.scale(outwards((corner * Math.PI) / 6), EXTINGUISHER.radiusM),
  y: (corner < 12 ? -0.5 : 0.5) * EXTINGUISHER.heightM,
}));

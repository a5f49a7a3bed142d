import { type Bounds, facing, type Pose, Random, vec, Vec3 } from "../../../api/schema.ts";

/** Metres for each of the paper's millimetres: its desktop space becomes one that an arm sweeps. */
const SCALE = 0.006;
const [WIDTH_M, HEIGHT_M, DEPTH_M] = [129.7 * SCALE, 89.7 * SCALE, 89.7 * SCALE];
const TABLE_M = 0.95;

export const SPACE: Bounds = {
  min: vec(-WIDTH_M / 2, TABLE_M, -DEPTH_M / 2),
  max: vec(WIDTH_M / 2, TABLE_M + HEIGHT_M, DEPTH_M / 2),
};
export const CUBE = { sideM: HEIGHT_M / 4, massKg: 0.5, gravityMps2: 2 } as const;
export const TARGET = { radiusM: CUBE.sideM / 2, toleranceM: 4 * SCALE } as const;
export const LEAD_IN_S = 5;
/** The id of the contest for the targets. */
export const TARGETS = "targets";

const HALF = vec(CUBE.sideM / 2, CUBE.sideM / 2, CUBE.sideM / 2);
/** Where a cube's centre can be. */
export const CENTRES: Bounds = { min: Vec3.add(SPACE.min, HALF), max: Vec3.sub(SPACE.max, HALF) };

/** Odd seats stand on one side of the table and even seats on the other, each with the same reach. */
function placeOf(seat: number, awayM: number): Vec3 {
  const side = seat % 2 === 1 ? 1 : -1;
  return vec(side * (seat <= 2 ? -0.26 : 0.26), 0, side * awayM);
}

export function startOf(seat: number): Pose {
  const position = placeOf(seat, 0.6);
  return { position, rotation: facing(vec(0, 0, -position.z)) };
}

/** Where a seat's cube lies as a trial begins. */
export const restOf = (seat: number): Vec3 => ({ ...placeOf(seat, 0.12), y: CENTRES.min.y });

export function targetOf(seed: number, round: number): Vec3 {
  const random = new Random(`${seed}/${round}`);
  const { min, max } = CENTRES;
  return vec(random.uniform(min.x, max.x), random.uniform(min.y, max.y), random.uniform(min.z, max.z));
}

import { clamp, distance, vec, Vec3 } from "../../../api/schema.ts";

/** From the centre line to the edge of the road, and on across the verge to the barrier. */
export const ROAD_M = 0.9;
export const BARRIER_M = 1.55;

/** The corners of a polygon in driving order, each with the radius to which it is rounded. */
const CORNERS = [
  [10, 5, 2.6],
  [10, -5, 1.9],
  [5, -5, 1.9],
  [3.2, 1, 2],
  [-1.4, 1, 2.2],
  [-4.4, -5, 2.4],
  [-10, -5, 2.6],
  [-10, 5, 2.4],
] as const;
const START = vec(-5.5, 0, 5);
const POINTS = 256;
/** The ideal line keeps this far from the edge of the road. */
const MARGIN_M = 0.35;
const SMOOTHING_ROUNDS = 60;

const around = <T>(items: readonly T[], index: number): T =>
  items[((index % items.length) + items.length) % items.length]!;

/** The rounded polygon from the start line back to it, as points at uneven distances. */
function outline(): Vec3[] {
  const corners = CORNERS.map(([x, z]) => vec(x, 0, z));
  const bends = corners.flatMap((corner, i) => {
    const radiusM = CORNERS[i]![2];
    const [back, on] = [
      Vec3.normalize(Vec3.sub(around(corners, i - 1), corner)),
      Vec3.normalize(Vec3.sub(around(corners, i + 1), corner)),
    ];
    const half = Math.acos(Vec3.dot(back, on)) / 2;
    const centre = Vec3.addScaled(corner, Vec3.normalize(Vec3.add(back, on)), radiusM / Math.sin(half));
    const ends = [back, on].map((side) => Vec3.addScaled(corner, side, radiusM / Math.tan(half))) as [Vec3, Vec3];
    return Array.from({ length: 65 }, (_, k) =>
      Vec3.addScaled(centre, Vec3.normalize(Vec3.sub(Vec3.lerp(...ends, k / 64), centre)), radiusM),
    );
  });
  return [START, ...bends, START];
}

function evenly(points: Vec3[]): { lengthM: number; centre: Vec3[] } {
  let lengthM = 0;
  const marksM = points.map((point, i) => (lengthM += distance(point, points[i - 1] ?? point)));
  const centre = Array.from({ length: POINTS }, (_, n) => {
    const alongM = (n * lengthM) / POINTS;
    const i = marksM.findLastIndex((markM) => markM <= alongM);
    return Vec3.lerp(points[i]!, points[i + 1]!, (alongM - marksM[i]!) / (marksM[i + 1]! - marksM[i]!));
  });
  return { lengthM, centre };
}

const { lengthM, centre } = evenly(outline());
export const LAP_M = lengthM;
const SPACING_M = LAP_M / POINTS;
const directions = centre.map((_, i) => Vec3.normalize(Vec3.sub(around(centre, i + 1), around(centre, i - 1))));

/** A place in the course's own terms. */
export interface Place {
  /** Along the centre line from the start line, from 0 to `LAP_M`. */
  alongM: number;
  /** To the right of the centre line. */
  sideM: number;
}

function between<T>(items: T[], alongM: number): [T, T, number] {
  const index = Math.floor(alongM / SPACING_M);
  return [around(items, index), around(items, index + 1), alongM / SPACING_M - index];
}

/** The driving direction. */
export const directionAt = (alongM: number): Vec3 => Vec3.normalize(Vec3.lerp(...between(directions, alongM)));

export function pointAt(alongM: number, sideM = 0): Vec3 {
  const { x, z } = directionAt(alongM);
  return Vec3.addScaled(Vec3.lerp(...between(centre, alongM)), vec(-z, 0, x), sideM);
}

/** A point in the frame of one of the centre line's own. */
function seenFrom(index: number, x: number, z: number): Place {
  const i = (index + POINTS) % POINTS;
  const [dx, dz, direction] = [x - centre[i]!.x, z - centre[i]!.z, directions[i]!];
  return { alongM: dx * direction.x + dz * direction.z, sideM: dz * direction.x - dx * direction.z };
}

const CELL_M = 0.25;
/** The nearest point of the centre line to each cell of the floor that a car has been in. */
const nearest = new Map<number, number>();

export function locate(x: number, z: number): Place {
  const [column, row] = [Math.round(x / CELL_M), Math.round(z / CELL_M)];
  let index = nearest.get(column * 4096 + row);
  if (index === undefined) {
    const distancesM = centre.map((point) => distance(point, vec(column * CELL_M, 0, row * CELL_M)));
    nearest.set(column * 4096 + row, (index = distancesM.indexOf(Math.min(...distancesM))));
  }
  let [from, to] = [seenFrom(index, x, z), seenFrom(index + 1, x, z)];
  for (let tries = 0; tries < 8 && (from.alongM < 0 || to.alongM >= 0); tries++) {
    index += from.alongM < 0 ? -1 : 1;
    [from, to] = [seenFrom(index, x, z), seenFrom(index + 1, x, z)];
  }
  const k = clamp(from.alongM / (from.alongM - to.alongM) || 0, 0, 1);
  return { alongM: ((index + k + POINTS) % POINTS) * SPACING_M, sideM: from.sideM * (1 - k) + to.sideM * k };
}

/** How far `toM` is ahead of `fromM`, the shorter way round. */
export const aheadBy = (fromM: number, toM: number): number => toM - fromM - LAP_M * Math.round((toM - fromM) / LAP_M);

/** The centre line, pulled tight until its corners are cut as far as the road allows. */
function idealSides(): number[] {
  let sidesM = centre.map(() => 0);
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    const line = sidesM.map((sideM, i) => pointAt(i * SPACING_M, sideM));
    sidesM = sidesM.map((sideM, i) => {
      const pull = Vec3.sub(Vec3.lerp(around(line, i - 1), around(line, i + 1), 0.5), line[i]!);
      const { x, z } = directions[i]!;
      return clamp(sideM + Vec3.dot(pull, vec(-z, 0, x)) / 2, MARGIN_M - ROAD_M, ROAD_M - MARGIN_M);
    });
  }
  return sidesM;
}

let ideal: number[] | undefined;

/** How far the ideal line is to the right of the centre line. */
export function idealSideM(alongM: number): number {
  const [a, b, k] = between((ideal ??= idealSides()), alongM);
  return a + (b - a) * k;
}

/** Where a seat's driver stands: on a platform beside the main straight, which overlooks the whole course. */
export const standOf = (seat: number): Vec3 => vec((seat - 2.5) * 1.2, 4, 9);

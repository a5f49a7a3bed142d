import { distance, vec, Vec3 } from "../../../api/schema.ts";
import type { Car } from "../state.ts";
import { CAR_LENGTH_M, CAR_WIDTH_M, confine } from "./car.ts";

const BOUNCE = 0.4;

type Outline = Pick<Car, "x" | "z" | "heading">;

/** A car is all that lies within half its width of this line. */
function spine({ x, z, heading }: Outline): [Vec3, Vec3] {
  const [centre, back] = [vec(x, 0, z), vec(Math.sin(heading), 0, Math.cos(heading))];
  const halfM = (CAR_LENGTH_M - CAR_WIDTH_M) / 2;
  return [Vec3.addScaled(centre, back, halfM), Vec3.addScaled(centre, back, -halfM)];
}

/** How deep two cars overlap, and the direction from `a` to `b`, if they touch. */
export function contact(a: Outline, b: Outline): { depthM: number; normal: Vec3 } | undefined {
  if (Math.abs(a.x - b.x) > CAR_LENGTH_M || Math.abs(a.z - b.z) > CAR_LENGTH_M) return undefined;
  const [ofA, ofB] = [spine(a), spine(b)];
  const pairs = [
    ...ofA.map((end) => [end, Vec3.nearestOnSegment(...ofB, end)] as const),
    ...ofB.map((end) => [Vec3.nearestOnSegment(...ofA, end), end] as const),
  ];
  const [from, to] = pairs.reduce((best, pair) => (distance(...pair) < distance(...best) ? pair : best));
  const depthM = CAR_WIDTH_M - distance(from, to);
  return depthM > 0 ? { depthM, normal: Vec3.normalize(Vec3.sub(to, from)) } : undefined;
}

/** Two cars after they have bounced off each other, if they touch. */
export function collide(a: Car, b: Car): [Car, Car] | undefined {
  const touch = contact(a, b);
  if (!touch) return undefined;
  const { depthM, normal } = touch;
  const kickMps = Math.max(0, Vec3.dot(vec(a.vx - b.vx, 0, a.vz - b.vz), normal)) * (1 + BOUNCE);
  const pushed = (car: Car, share: number): Car =>
    confine({
      ...car,
      x: car.x + normal.x * depthM * share,
      z: car.z + normal.z * depthM * share,
      vx: car.vx + normal.x * kickMps * share,
      vz: car.vz + normal.z * kickMps * share,
    });
  return [pushed(a, -0.5), pushed(b, 0.5)];
}

/** Bounces every two solid cars that touch, in place, and returns the indices of those pairs. */
export function bounceAll(cars: Car[], solid: (index: number) => boolean): [number, number][] {
  const pairs: [number, number][] = [];
  for (let a = 0; a < cars.length; a++) {
    for (let b = a + 1; b < cars.length; b++) {
      const bounced = solid(a) && solid(b) && collide(cars[a]!, cars[b]!);
      if (!bounced) continue;
      [cars[a], cars[b]] = bounced;
      pairs.push([a, b]);
    }
  }
  return pairs;
}

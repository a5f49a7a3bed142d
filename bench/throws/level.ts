import { PlaneGeometry } from "three";
import type { RapierScene, Surface } from "../../client/net/index.ts";
import { Random } from "../../core/random.ts";
import { type Bounds, vec } from "../../schema/vector.ts";
import { FLOOR } from "./court.ts";

/** Crates and pillars on both sides of the lane in which people play, so they leave every flight as it is. */
function scatter(count: number): Bounds[] {
  const random = new Random("level");
  return Array.from({ length: count }, (_, i) => {
    const [x, z] = [(i % 2 ? 1 : -1) * random.uniform(6, 60), random.uniform(-60, 60)];
    const halfM = random.uniform(0.1, 0.4);
    return { min: vec(x - halfM, 0, z - halfM), max: vec(x + halfM, random.uniform(0.3, 3), z + halfM) };
  });
}

/** A square of uneven ground, just below a height of 0, made of about this many triangles. */
export function terrain(triangles: number, sideM: number): Surface {
  const cells = Math.ceil(Math.sqrt(triangles / 2));
  const { attributes, index } = new PlaneGeometry(sideM, sideM, cells, cells).rotateX(-Math.PI / 2);
  const points = attributes.position!;
  for (let i = 0; i < points.count; i++)
    points.setY(i, 0.01 * (Math.sin(3 * points.getX(i)) * Math.cos(2 * points.getZ(i)) - 1));
  return { form: { vertices: points.array, indices: index!.array } };
}

export function levelOf({ boxes = 0, ground }: { boxes?: number; ground?: Surface }): Omit<RapierScene, "shapes"> {
  return ground ? { boxes: scatter(boxes), scenery: [ground] } : { boxes: [FLOOR, ...scatter(boxes)] };
}

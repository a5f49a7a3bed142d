import { Random } from "../../core/random.ts";
import { type Bounds, vec } from "../../schema/vector.ts";

/** Crates and pillars on both sides of the lane in which people play, so they leave every flight as it is. */
export function scatter(count: number): Bounds[] {
  const random = new Random("level");
  return Array.from({ length: count }, (_, i) => {
    const [x, z] = [(i % 2 ? 1 : -1) * random.uniform(6, 60), random.uniform(-60, 60)];
    const halfM = random.uniform(0.1, 0.4);
    return { min: vec(x - halfM, 0, z - halfM), max: vec(x + halfM, random.uniform(0.3, 3), z + halfM) };
  });
}

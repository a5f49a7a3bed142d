// Modified Rodrigues parameters, in which every rotation crosses the wire. Any three numbers are a valid rotation.
import type { Quat } from "./pose.ts";
import { scale, type Vec3 } from "./vector.ts";

/** None of the three is beyond 1 either way. */
export const toRodrigues = (q: Quat): Vec3 => scale(q, (q.w < 0 ? -1 : 1) / (1 + Math.abs(q.w)));

export function fromRodrigues({ x, y, z }: Vec3): Quat {
  const k = 2 / (1 + x * x + y * y + z * z);
  return { x: x * k, y: y * k, z: z * k, w: k - 1 };
}

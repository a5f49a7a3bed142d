import { facing, type Pose } from "../../schema/pose.ts";
import { scale, vec } from "../../schema/vector.ts";

const STAND_M = 2;

/** Where a seat starts by default. Seats 1 and 2 face each other, and each later seat halves one of the widest gaps. */
export function onCircle(seat: number): Pose {
  const turns = [...(seat - 1).toString(2)].reverse().reduce((sum, bit, i) => sum + Number(bit) / 2 ** (i + 1), 0);
  const position = scale(vec(Math.sin(2 * Math.PI * turns), 0, Math.cos(2 * Math.PI * turns)), STAND_M);
  return { position, rotation: facing(scale(position, -1)) };
}

// A crowd made of the recordings of people. Each person plays one of them, from a moment of their own, while strolling.
import { Random } from "../../core/random.ts";
import type { Pose } from "../../schema/pose.ts";
import { add, vec } from "../../schema/vector.ts";
import { type Figure, readRecordings } from "../motion/recordings.ts";

export const FRAME_MS = 1000 / 72;
/** Everyone walks in a circle of this radius, so ranks keep changing. */
const STROLL_M = 1;
const STROLL_MPS = 0.3;

export type Person = (frame: number) => Figure;

/** `sideM` is the side of the square in which they stand. A person goes on for ever, back and forth in their recording. */
export function peopleIn(sideM: number, count: number): Person[] {
  const takes = readRecordings().map(({ at, durationMs }) =>
    Array.from({ length: Math.floor(durationMs / FRAME_MS) }, (_, frame) => at(frame * FRAME_MS)),
  );
  const random = new Random(1);
  const within = (): number => (random.uniform() - 0.5) * (sideM - 2 * STROLL_M);
  return Array.from({ length: count }, (_, i) => {
    const take = takes[i % takes.length]!;
    const last = take.length - 1;
    const { x, z } = take[0]!.head.position;
    const home = vec(within() - x, 0, within() - z);
    const [first, phase] = [Math.floor(random.uniform() * 2 * last), 2 * Math.PI * random.uniform()];
    return (frame) => {
      const angle = phase + (frame * FRAME_MS * STROLL_MPS) / STROLL_M / 1000;
      const offset = add(home, vec(STROLL_M * Math.cos(angle), 0, STROLL_M * Math.sin(angle)));
      const moved = ({ position, rotation }: Pose): Pose => ({ position: add(position, offset), rotation });
      const { head, left, right } = take[Math.abs(((first + frame) % (2 * last)) - last)]!;
      return { head: moved(head), left: moved(left), right: moved(right) };
    };
  });
}

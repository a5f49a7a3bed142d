import { schema, type SchemaType } from "@colyseus/schema";
import { real } from "./fields.ts";
import { type Bounds, vec, type Vec3 } from "./vector.ts";

/** A goal's box. Clients need it to hold a flight back at a crossing that a delayed catch could undo. */
export const GoalState = schema(
  { minX: real(), minY: real(), minZ: real(), maxX: real(), maxY: real(), maxZ: real() },
  "LagroomGoal",
);
export type GoalState = SchemaType<typeof GoalState>;

export const goalState = ({ min, max }: Bounds): GoalState =>
  new GoalState({ minX: min.x, minY: min.y, minZ: min.z, maxX: max.x, maxY: max.y, maxZ: max.z });

export const goalBox = ({ minX, minY, minZ, maxX, maxY, maxZ }: GoalState): Bounds => ({
  min: vec(minX, minY, minZ),
  max: vec(maxX, maxY, maxZ),
});

/** The shares of the way from `from` to `to` at which the line enters and leaves a box, if it meets it. */
export function clip({ min, max }: Bounds, from: Vec3, to: Vec3): [number, number] | undefined {
  let [enters, leaves] = [0, 1];
  for (const axis of ["x", "y", "z"] as const) {
    const [start, end] = [from[axis], to[axis]];
    if (Math.max(start, end) < min[axis] || Math.min(start, end) > max[axis]) return undefined;
    if (start === end) continue;
    const [a, b] = [(min[axis] - start) / (end - start), (max[axis] - start) / (end - start)];
    [enters, leaves] = [Math.max(enters, Math.min(a, b)), Math.min(leaves, Math.max(a, b))];
  }
  return enters <= leaves ? [enters, leaves] : undefined;
}

// A pose as fields of a schema.
import { type FieldBuilder, t } from "@colyseus/schema";
import type { Pose } from "./pose.ts";
import { vec } from "./vector.ts";

type PoseFields<Value> = Record<"x" | "y" | "z" | "qx" | "qy" | "qz" | "qw", Value>;

export const real = (): FieldBuilder<number, true> => t.float32().default(0);

/** A number that takes fewer bytes when it is small or whole. Any other is exact to 0.0001. */
export const compact = (): FieldBuilder<number, true> => t.number().default(0);

export function poseSchema(): PoseFields<FieldBuilder<number, true>> {
  return { x: real(), y: real(), z: real(), qx: real(), qy: real(), qz: real(), qw: real() };
}

export function poseFields({ position: { x, y, z }, rotation }: Pose): PoseFields<number> {
  return { x, y, z, qx: rotation.x, qy: rotation.y, qz: rotation.z, qw: rotation.w };
}

export function readPose({ x, y, z, qx, qy, qz, qw }: PoseFields<number>): Pose {
  return { position: vec(x, y, z), rotation: { x: qx, y: qy, z: qz, w: qw } };
}

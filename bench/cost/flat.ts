// Poses as a stock room's schema holds them: seven numbers side by side.
import type { Pose } from "../../schema/pose.ts";

/** How often a stock client sends its poses, and a stock room its patches. */
export const STOCK_HZ = 30;

export const PARTS = ["head", "left", "right"] as const;
export const AXES = ["x", "y", "z", "qx", "qy", "qz", "qw"] as const;
export type FlatPose = Record<(typeof AXES)[number], number>;
export type FlatAvatar = Record<(typeof PARTS)[number], FlatPose> & { buttons: number };

export function flatten({ position: { x, y, z }, rotation: q }: Pose): FlatPose {
  return { x, y, z, qx: q.x, qy: q.y, qz: q.z, qw: q.w };
}

export function unflatten({ x, y, z, qx, qy, qz, qw }: FlatPose): Pose {
  return { position: { x, y, z }, rotation: { x: qx, y: qy, z: qz, w: qw } };
}

export function copyPose(to: FlatPose, from: FlatPose): void {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
  to.qx = from.qx;
  to.qy = from.qy;
  to.qz = from.qz;
  to.qw = from.qw;
}

/** Colyseus's inputs cannot nest, so the compact room's has the fields `head_x`, `head_y` and so on. */
export const INPUT_FIELDS = PARTS.flatMap((part) => AXES.map((axis) => ({ part, axis, name: `${part}_${axis}` })));

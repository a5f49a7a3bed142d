import { CanvasTexture, type Object3D, SRGBColorSpace } from "three";
import type { Pose } from "../../../schema/pose.ts";
import { sameVector } from "../../../schema/vector.ts";

export function place(object: Object3D, { position, rotation }: Pose): void {
  object.position.copy(position);
  const { quaternion } = object;
  // Three works out the Euler angles again whenever a quaternion is set, even to the same value.
  if (!sameVector(quaternion, rotation) || quaternion.w !== rotation.w) quaternion.copy(rotation);
}

/** A texture drawn in code. */
export function painted(width: number, height: number, paint: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  paint(canvas.getContext("2d")!);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

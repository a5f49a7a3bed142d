import type { Pose, Quat } from "../../schema/pose.ts";
import type { Vec3 } from "../../schema/vector.ts";

/** Where two solids are nearest to each other, in the world's frame. */
export interface Contact {
  /** Negative if they overlap. */
  gapM: number;
  /** On the second solid. */
  point: Vec3;
  /** From the first solid towards the second. */
  normal: Vec3;
}

/** A shape with its material, outside any world. */
export interface Solid {
  /** No part of it is farther than this from its origin. */
  readonly radiusM: number;
  readonly restitution: number;
  readonly friction: number;
  /** Its centre of mass, in its own frame. */
  readonly centre: Vec3;
  /** Its principal moments of inertia for each kilogram, and the turn from their axes to its own frame. */
  readonly inertia: { moments: Vec3; axes: Quat };
}

/** The shape queries of a physics engine, which strikes are swept with. */
export interface Solids {
  /** The solid of a kind of body, or a ball of this radius that neither bounces nor grips of itself. */
  of(kind: string | number): Solid;
  contact(a: Solid, poseA: Pose, b: Solid, poseB: Pose): Contact | undefined;
}

import type { Motion, Pose } from "../schema/pose.ts";
import type { Vec3 } from "../schema/vector.ts";
import type { Solids } from "./strike/solid.ts";

export const STEP_S = 1 / 60;
/** The farthest that a body which is let go inside the scenery may be moved to get it out. */
export const PUSH_OUT_M = 2;

/** What Lagroom needs of a physics engine. It runs on clients only. */
export interface Physics {
  /** A world with the fixed scenery, and no bodies. A client makes two, and keeps them until it leaves the room. */
  createWorld(): World;
  /** Without these nothing is struck, and a held body only shoves the others. */
  solids?: Solids;
  /** Without this a player walks on a flat floor, and a pointer picks a body by its origin. */
  survey?(): Survey;
}

/** A body or a platform, where it is drawn. */
export interface Placed {
  kind: string;
  pose: Pose;
}

export interface RayHit {
  /** Along the ray. */
  gapM: number;
  point: Vec3;
  normal: Vec3;
}

/** What walking and pointing ask of an engine. Each query is about `body` if one is given, and else about the scenery. */
export interface Survey {
  readonly gravityMps2: number;
  /** The share of its speed that a body of this kind loses to the air each second. */
  dragOf(kind: string): number;
  /** `direction` has length 1. */
  cast(from: Vec3, direction: Vec3, mostM: number, body?: Placed): RayHit | undefined;
  /** The nearest point of a body, or of the scenery's surface. Undefined if there is no shape. */
  nearest(point: Vec3, body?: Placed): Vec3 | undefined;
  free(): void;
}

/** `awake` and `asleep` bodies are simulated. A `driven` one goes where it is put, and pushes the others. */
export type BodyRole = "awake" | "asleep" | "driven";

export interface World {
  /** Adds the body if it is new. It throws if it has no shape for `kind`. */
  put(id: string, kind: string, motion: Motion, role: BodyRole): void;
  remove(id: string): void;
  /** Advances by `STEP_S`. */
  step(): void;
  read(id: string): Motion;
  asleep(id: string): boolean;
  /** Whether it touches another body. Scenery does not count, nor does a body for whose id `counts` is false. */
  touchesBody(id: string, counts: (other: string) => boolean): boolean;
  /** Whether a bounce in the last step was no landing, since the body touched no surface that counts as one. */
  glances?(id: string): boolean;
  free(): void;
}

// What a game tells `rapierPhysics`, and the checks of it.
import type RAPIER from "@dimforge/rapier3d-compat";
import {
  all,
  callable,
  type Check,
  fields,
  finite,
  flag,
  listOf,
  notNegative,
  only,
  optional,
  positive,
  recordOf,
  rule,
  vector,
} from "../../core/check.ts";
import { quote } from "../../core/error.ts";
import type { Pose, Quat } from "../../schema/pose.ts";
import { type Bounds, inside, type Vec3 } from "../../schema/vector.ts";
import { hasVolume } from "./volume.ts";

/**
 * A ball's radius, a box's three sides, the corners of a convex hull, or one of the named forms. A capsule or a cylinder
 * stands along y, and its height is from end to end. A ramp is the half of a box with those sides that rises towards -z.
 */
export type Form =
  | number
  | Vec3
  | Vec3[]
  | { capsule: { radiusM: number; heightM: number } }
  | { cylinder: { radiusM: number; heightM: number } }
  | { ramp: Vec3 }
  | { parts: FormPart[] };

/** One piece of a compound form, placed in the frame of the whole. */
export interface FormPart extends Partial<Pose> {
  form: Form;
}

/** Triangles as Three.js and glTF keep them, anticlockwise when seen from outside. */
export interface TriangleMesh {
  /** x, y and z for each vertex. */
  vertices: ArrayLike<number>;
  /** Three vertices' numbers for each triangle. Default: each three vertices in turn. */
  indices?: ArrayLike<number> | undefined;
}

export interface Shape {
  form: Form;
  /** Default 1. */
  massKg?: number;
  /** Default 0.2. */
  restitution?: number;
  /** Default 0.6. */
  friction?: number;
  /** The share of its speed that the air takes each second. It falls no faster than gravity over this. Default 0. */
  drag?: number;
  /** Stops it rolling for ever. Default 2. */
  spinDamping?: number;
}

export interface SurfaceMaterial {
  /** A body bounces by this or by its own, whichever is more. Default 0. */
  restitution?: number;
  /** Default 0.6. */
  friction?: number;
  /** If false, a body that bounces on it has not landed, and can still be caught. Default true. */
  landing?: boolean;
}

/** A fixed piece of the level. */
export interface Surface extends SurfaceMaterial, Partial<Pose> {
  form: Form | TriangleMesh;
  /** What an error calls it. */
  name?: string;
}

/** A client has two of Rapier's worlds, and the hooks are called for both. Walking adds a third, without bodies. */
export interface RapierScene {
  /** The floor, walls and furniture that are boxes along the axes. */
  boxes?: (Bounds & SurfaceMaterial)[];
  /** The rest of the level. */
  scenery?: Surface[];
  /** By a body's `kind`. */
  shapes: Record<string, Shape>;
  /** Default 9.81. Above 49 the server may refuse a long fall as too fast. */
  gravityMps2?: number;
  /** Called once for each world, when its scenery stands. */
  onWorld?(world: RAPIER.World, rapier: typeof RAPIER): void;
  /** Called whenever a body is put into a world. */
  onBody?(body: RAPIER.RigidBody, kind: string): void;
  /** Called for each free body that is awake before each step, for forces such as wind or lift. */
  onStep?(body: RAPIER.RigidBody, kind: string, stepS: number): void;
}

const MOST_TRIANGLES = 2_000_000;

const has = (value: unknown, key: string): boolean => typeof value === "object" && value !== null && key in value;
export const isMesh = (value: unknown): value is TriangleMesh => has(value, "vertices");

const FORMS =
  "give a ball's radius, a box's sides as { x, y, z }, an array of a hull's corners, each { x, y, z }, " +
  "or { capsule }, { cylinder }, { ramp } or { parts }";

const sides = fields({ x: positive, y: positive, z: positive });
const round = only({ radiusM: positive, heightM: positive });
const unit = rule((value) => {
  const { x, y, z, w } = value as Quat;
  return Math.abs(Math.hypot(x, y, z, w) - 1) < 0.01;
}, "give a unit quaternion");
const placed = {
  position: optional(vector),
  rotation: optional(all(fields({ x: finite, y: finite, z: finite, w: finite }), unit)),
};

const form: Check = (value, path) => {
  if (typeof value === "number") return positive(value, path);
  if (Array.isArray(value)) {
    rule(() => value.every((corner) => typeof corner === "object"), FORMS)(value, path);
    listOf(vector)(value, path);
    return rule(() => hasVolume(value as Vec3[]), "give at least four corners that are not in one plane")(value, path);
  }
  rule(() => !isMesh(value), "a mesh can only be a whole piece of scenery, so give { parts } or a hull")(
    "a mesh",
    path,
  );
  const name = Object.keys(NAMED).find((key) => has(value, key));
  if (name) return only({ [name]: NAMED[name]! })(value, path);
  rule(() => has(value, "x"), FORMS)(value, path);
  sides(value, path);
};

const NAMED: Record<string, Check> = {
  capsule: all(
    round,
    rule((value) => {
      const { radiusM, heightM } = value as Record<"radiusM" | "heightM", number>;
      return heightM >= 2 * radiusM;
    }, "heightM is from end to end, so give at least twice radiusM"),
  ),
  cylinder: round,
  ramp: sides,
  parts: all(
    listOf(only({ form, ...placed })),
    rule((parts) => (parts as unknown[]).length > 0, "give at least one part"),
  ),
};

/** Names the first wrong number, and never prints the whole array. */
function numbers(values: unknown, path: string, each: number, holds: (value: number) => boolean, mend: string): void {
  rule(() => Array.isArray(values) || ArrayBuffer.isView(values), "give an array or a typed array")(values, path);
  const list = values as number[];
  const counted = `${path}.length`;
  rule(() => list.length > 0 && list.length % each === 0, `give ${each} numbers for each`)(list.length, counted);
  rule(() => list.length <= 9 * MOST_TRIANGLES, `give at most ${MOST_TRIANGLES} triangles`)(list.length, counted);
  const wrong = list.findIndex((value) => !holds(value));
  rule(() => wrong < 0, mend)(list[wrong], `${path}.${wrong}`);
}

const mesh: Check = (value, path) => {
  const { vertices, indices } = value as TriangleMesh;
  only({ vertices: all(), indices: all() })(value, path);
  numbers(vertices, `${path}.vertices`, indices ? 3 : 9, Number.isFinite, "give a number");
  if (!indices) return;
  const count = vertices.length / 3;
  const known = (index: number): boolean => Number.isInteger(index) && index >= 0 && index < count;
  numbers(indices, `${path}.indices`, 3, known, `give a vertex's number, from 0 to ${count - 1}`);
  rule(() => indices.length <= 3 * MOST_TRIANGLES, `give at most ${MOST_TRIANGLES} triangles`)(
    indices.length / 3,
    path,
  );
};

const rubbing = { restitution: optional(notNegative), friction: optional(notNegative) };
const material = { ...rubbing, landing: optional(flag) };

const box: Check = (value, path) => {
  fields({ min: vector, max: vector, ...material })(value, path);
  rule(() => inside(value as Bounds, (value as Bounds).min), "min must not exceed max on any axis")(value, path);
};

const surfaceFields = only({
  form: (value, path) => (isMesh(value) ? mesh : form)(value, path),
  name: optional(rule((value) => typeof value === "string", "give text")),
  ...placed,
  ...material,
});

const surface: Check = (value, path) => {
  const name = (value as Surface | undefined)?.name;
  surfaceFields(value, path && name ? `${path} (${quote(name)})` : path);
};

export const sceneCheck = all(
  only({
    boxes: optional(listOf(box)),
    shapes: recordOf(
      only({
        form,
        massKg: optional(positive),
        ...rubbing,
        drag: optional(notNegative),
        spinDamping: optional(notNegative),
      }),
    ),
    scenery: optional(listOf(surface)),
    gravityMps2: optional(notNegative),
    onWorld: optional(callable),
    onBody: optional(callable),
    onStep: optional(callable),
  }),
  (value, path) => {
    const { boxes, scenery } = value as RapierScene;
    rule(Array.isArray, "give boxes, scenery or both")(boxes ?? scenery, `${path} boxes`);
  },
);

// What a game tells `rapierPhysics`, and the checks of it.
import {
  type Check,
  fields,
  listOf,
  notNegative,
  only,
  optional,
  positive,
  recordOf,
  rule,
  vector,
} from "../../core/check.ts";
import { type Bounds, cross, dot, inside, length, normalize, sub, type Vec3 } from "../../schema/vector.ts";

export interface Shape {
  /** A ball's radius, a box's three sides, or the corners of a convex hull. */
  form: number | Vec3 | Vec3[];
  /** Default 1. */
  massKg?: number;
  /** Default 0.2. */
  restitution?: number;
  /** Default 0.6. */
  friction?: number;
  /** Stops it rolling for ever. Default 2. */
  spinDamping?: number;
}

export interface RapierScene {
  /** The floor, walls and furniture. */
  boxes: Bounds[];
  /** By a body's `kind`. */
  shapes: Record<string, Shape>;
  /** Default 9.81. */
  gravityMps2?: number;
}

/** A hull that is thinner than this is flat, and Rapier cannot give it a mass. */
const THINNEST_M = 1e-4;

function hasVolume(corners: Vec3[]): boolean {
  if (corners.length < 4) return false;
  const edges = corners.map((corner) => sub(corner, corners[0]!));
  const longest = (vectors: Vec3[]): Vec3 => vectors.reduce((a, b) => (length(b) > length(a) ? b : a));
  const axis = longest(edges);
  const normal = normalize(longest(edges.map((edge) => cross(axis, edge))));
  return edges.some((edge) => Math.abs(dot(edge, normal)) > THINNEST_M);
}

const FORMS = "give a ball's radius, a box's sides as { x, y, z }, or an array of a hull's corners, each { x, y, z }";

const form: Check = (value, path) => {
  if (typeof value === "number") return positive(value, path);
  const parts: unknown[] = Array.isArray(value) ? value : [value];
  rule(() => parts.every((part) => typeof part === "object"), FORMS)(value, path);
  if (!Array.isArray(value)) return fields({ x: positive, y: positive, z: positive })(value, path);
  listOf(vector)(value, path);
  rule(() => hasVolume(value as Vec3[]), "give at least four corners that are not in one plane")(value, path);
};

const box: Check = (value, path) => {
  fields({ min: vector, max: vector })(value, path);
  rule(() => inside(value as Bounds, (value as Bounds).min), "min must not exceed max on any axis")(value, path);
};

export const sceneCheck = only({
  boxes: listOf(box),
  shapes: recordOf(
    only({
      form,
      massKg: optional(positive),
      restitution: optional(notNegative),
      friction: optional(notNegative),
      spinDamping: optional(notNegative),
    }),
  ),
  gravityMps2: optional(notNegative),
});

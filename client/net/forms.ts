// Turns the forms of a scene into Rapier's shapes, and measures them.
import type RAPIER from "@dimforge/rapier3d-compat";
import type { Rapier } from "../../core/rapier.ts";
import { compose, IDENTITY, inverse, ORIGIN, type Pose, rotate } from "../../schema/pose.ts";
import { add, dot, scale, vec, type Vec3, ZERO } from "../../schema/vector.ts";
import { type Form, isMesh, type TriangleMesh } from "./scene.ts";

/** A form that is one convex piece. A ramp has become a hull. */
type Convex = Exclude<Form, { parts: unknown } | { ramp: unknown }>;

export interface Piece extends Pose {
  form: Convex;
}

export const poseOf = ({ position = ZERO, rotation = IDENTITY }: Partial<Pose>): Pose => ({ position, rotation });

/** The convex pieces of a form that stands at `pose`. Rapier cannot nest compound shapes. */
export function piecesOf(form: Form, pose = ORIGIN): Piece[] {
  if (typeof form === "number" || !("parts" in form || "ramp" in form)) return [{ ...pose, form }];
  if ("parts" in form) return form.parts.flatMap((part) => piecesOf(part.form, compose(pose, poseOf(part))));
  const { x, y, z } = scale(form.ramp, 0.5);
  return [{ ...pose, form: [-x, x].flatMap((side) => [vec(side, -y, z), vec(side, -y, -z), vec(side, y, -z)]) }];
}

/** How far the pieces reach from their origin in a direction. */
export const extentOf = (pieces: readonly Piece[], direction: Vec3): number =>
  Math.max(
    ...pieces.map(
      ({ form, position, rotation }) => dot(position, direction) + reachOf(form, rotate(inverse(rotation), direction)),
    ),
  );

function reachOf(form: Convex, direction: Vec3): number {
  if (typeof form === "number") return form;
  if (Array.isArray(form)) return form.reduce((most, corner) => Math.max(most, dot(corner, direction)), -Infinity);
  const [x, y, z] = [Math.abs(direction.x), Math.abs(direction.y), Math.abs(direction.z)];
  if ("capsule" in form) return (form.capsule.heightM / 2 - form.capsule.radiusM) * y + form.capsule.radiusM;
  if ("cylinder" in form) return (form.cylinder.heightM / 2) * y + form.cylinder.radiusM * Math.hypot(x, z);
  return dot(form, vec(x, y, z)) / 2;
}

/** A point deep inside the first piece. A body's origin may be at its foot, and a ring's centre is in its hole. */
export function coreOf([first]: readonly Piece[]): Vec3 {
  const { form, position, rotation } = first!;
  return Array.isArray(form) ? add(position, rotate(rotation, scale(form.reduce(add), 1 / form.length))) : position;
}

/** Rapier's shape for a form. It is built here once, and shared by every collider and query that uses it. */
export function shapeOf(rapier: Rapier, form: Form | TriangleMesh): RAPIER.Shape {
  const shape = isMesh(form) ? meshOf(rapier, form) : solidOf(rapier, form);
  // Rapier builds a shape anew at each use, and frees it after. This one is left for the garbage collector to free.
  const raw = Object.assign(shape.intoRaw(), { free: () => {} });
  return Object.assign(shape, { intoRaw: () => raw });
}

function meshOf({ TriMesh, TriMeshFlags }: Rapier, { vertices, indices }: TriangleMesh): RAPIER.Shape {
  const corners = indices ? Uint32Array.from(indices) : new Uint32Array(vertices.length / 3).map((_, i) => i);
  // Without this flag a body that slides over a flat floor trips on the seams between its triangles.
  return new TriMesh(Float32Array.from(vertices), corners, TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED);
}

function solidOf(rapier: Rapier, form: Form): RAPIER.Shape {
  const pieces = piecesOf(form);
  const shapes = pieces.map((piece) => convexOf(rapier, piece.form));
  if (typeof form === "number" || !("parts" in form)) return shapes[0]!;
  return new rapier.Compound(
    shapes,
    pieces.map(({ position }) => position),
    pieces.map(({ rotation }) => rotation),
  );
}

function convexOf({ Ball, Capsule, ConvexPolyhedron, Cuboid, Cylinder }: Rapier, form: Convex): RAPIER.Shape {
  if (typeof form === "number") return new Ball(form);
  if (Array.isArray(form)) return new ConvexPolyhedron(new Float32Array(form.flatMap(({ x, y, z }) => [x, y, z])));
  if ("capsule" in form) return new Capsule(form.capsule.heightM / 2 - form.capsule.radiusM, form.capsule.radiusM);
  if ("cylinder" in form) return new Cylinder(form.cylinder.heightM / 2, form.cylinder.radiusM);
  return new Cuboid(form.x / 2, form.y / 2, form.z / 2);
}

// Colliders from the objects of a Three.js scene, such as a loaded glTF file.
import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";
import { LagroomError, oneOf, quote } from "../../core/error.ts";
import { plain, type Vec3 } from "../../schema/vector.ts";
import type { Surface, SurfaceMaterial } from "../net/scene.ts";
import { hasVolume } from "../net/volume.ts";

const COLLIDERS = ["mesh", "hull", "box"] as const;

/** What an object's `userData`, which is a glTF node's `extras`, may say. Its children inherit it. */
export interface ColliderOptions extends SurfaceMaterial {
  /** `box` is the mesh's bounding box, turned as the mesh is. `false` leaves it out. Default `mesh`, which a flat box or hull becomes too. */
  collider?: (typeof COLLIDERS)[number] | boolean;
}

/** One copy of a mesh: the mesh itself, or one of its instances. */
interface Copy {
  mesh: Mesh;
  matrix: Matrix4;
  options: ColliderOptions;
  /** The mesh's own, or that of the nearest object above it that has one. */
  name: string;
}

function copiesIn(object: Object3D, inherited: ColliderOptions, above = ""): Copy[] {
  const name = object.name || above;
  const { collider, friction, restitution, landing } = { ...inherited, ...(object.userData as ColliderOptions) };
  const options = { collider, friction, restitution, landing };
  const below = object.children.flatMap((child) => copiesIn(child, options, name));
  const mesh = object as InstancedMesh;
  // Blender writes a switch that is off as 0.
  if (!mesh.isMesh || !(collider ?? true) || !mesh.geometry.getAttribute("position")?.count) return below;
  if ("isBatchedMesh" in mesh)
    throw new LagroomError(`${quote(name)} is a BatchedMesh. Make the colliders before you batch the level.`);
  const matrices = mesh.isInstancedMesh
    ? Array.from({ length: mesh.count }, (_, i) =>
        new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld),
      )
    : [mesh.matrixWorld];
  // A scale of nothing is how an instance is hidden.
  const shown = matrices.filter((matrix) => matrix.getMaxScaleOnAxis() > 0);
  return [...shown.map((matrix) => ({ mesh, matrix, options, name })), ...below];
}

function copiesOf(user: string, root: Object3D, options: ColliderOptions): Copy[] {
  if (!(root as Object3D | undefined)?.isObject3D)
    throw new LagroomError(`${user} was not given an Object3D. For a loaded glTF file, give its \`scene\`.`);
  root.updateWorldMatrix(true, true);
  return copiesIn(root, options);
}

/** In the mesh's own frame. This reads interleaved, quantized, morphed and skinned positions alike. */
const pointsOf = (mesh: Mesh): Vector3[] =>
  Array.from({ length: mesh.geometry.getAttribute("position").count }, (_, i) =>
    mesh.getVertexPosition(i, new Vector3()),
  );

/** The corners of the points' convex hull, of which there are none if it is flat. */
function cornersOf(points: Vector3[]): Vec3[] {
  if (!hasVolume(points)) return [];
  const corners = new Set<Vector3>();
  for (const { edge } of new ConvexHull().setFromPoints(points).faces)
    for (const { vertex } of [edge, edge.next, edge.prev]) corners.add(vertex.point);
  return [...corners].map(plain);
}

function formOf({ mesh, matrix, name, options: { collider } }: Copy): Surface["form"] {
  const how = typeof collider === "string" ? oneOf(`collider of ${quote(name)}`, collider, COLLIDERS) : "mesh";
  const points = pointsOf(mesh);
  let corners: Vec3[] = [];
  if (how === "box") {
    const { min, max } = new Box3().setFromPoints(points);
    const corner = (i: number): Vector3 =>
      new Vector3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
    corners = Array.from({ length: 8 }, (_, i) => plain(corner(i).applyMatrix4(matrix)));
  }
  for (const point of points) point.applyMatrix4(matrix);
  if (how === "hull") corners = cornersOf(points);
  if (hasVolume(corners)) return corners;
  const { index } = mesh.geometry;
  const indices = index ? Array.from(index.array) : points.map((_, i) => i);
  // A mirror turns triangles inside out, and their fronts say where a mesh's outside is.
  if (matrix.determinant() < 0) indices.reverse();
  return { vertices: points.flatMap(({ x, y, z }) => [x, y, z]), indices };
}

/**
 * The `scenery` for `rapierPhysics`: every mesh under `root`, hidden ones too, where it now stands in the world. It
 * refuses a `BatchedMesh`, so call it before you batch.
 */
export function sceneryOf(root: Object3D, defaults: ColliderOptions = {}): Surface[] {
  return copiesOf("sceneryOf", root, defaults).map((copy) => {
    const { friction, restitution, landing } = copy.options;
    // Blender writes a switch as 0 or 1. Text such as "false" is left for `rapierPhysics` to refuse.
    return {
      name: copy.name,
      form: formOf(copy),
      friction,
      restitution,
      landing: typeof landing === "number" ? landing !== 0 : landing,
    };
  });
}

/** A body's `form`: the convex hull of an object as `Models` draws it, that is, in the frame of its parent. */
export function hullOf(object: Object3D): Vec3[] {
  const copies = copiesOf("hullOf", object, {});
  const toParent = object.parent?.matrixWorld.clone().invert() ?? new Matrix4();
  const corners = cornersOf(
    copies.flatMap(({ mesh, matrix }) =>
      pointsOf(mesh).map((point) => point.applyMatrix4(matrix).applyMatrix4(toParent)),
    ),
  );
  if (!hasVolume(corners))
    throw new LagroomError(`${quote(object.name)} is flat or empty, so it has no hull. Give a box's sides.`);
  return corners;
}

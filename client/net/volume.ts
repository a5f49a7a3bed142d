import { cross, dot, length, normalize, sub, type Vec3 } from "../../schema/vector.ts";

/** A hull that is thinner than this is flat, and Rapier cannot give it a mass. */
const THINNEST_M = 1e-4;

/** Whether the corners make a convex hull that is not flat. */
export function hasVolume(corners: Vec3[]): boolean {
  if (corners.length < 4) return false;
  const edges = corners.map((corner) => sub(corner, corners[0]!));
  const longest = (vectors: Vec3[]): Vec3 => vectors.reduce((a, b) => (length(b) > length(a) ? b : a));
  const axis = longest(edges);
  const normal = normalize(longest(edges.map((edge) => cross(axis, edge))));
  return edges.some((edge) => Math.abs(dot(edge, normal)) > THINNEST_M);
}

/** Metres unless a name says otherwise; y is up and the floor is at 0. three and Rapier accept this shape as it is. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A box along the axes. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export const vec = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
export const ZERO = vec(0, 0, 0);
export const UP = vec(0, 1, 0);
export const GRAVITY_MPS2 = 9.81;
export const GRAVITY = vec(0, -GRAVITY_MPS2, 0);
/** A copy of another library's vector, without its class. */
export const plain = ({ x, y, z }: Vec3): Vec3 => vec(x, y, z);

export const add = (a: Vec3, b: Vec3): Vec3 => vec(a.x + b.x, a.y + b.y, a.z + b.z);
export const sub = (a: Vec3, b: Vec3): Vec3 => vec(a.x - b.x, a.y - b.y, a.z - b.z);
export const scale = (a: Vec3, k: number): Vec3 => vec(a.x * k, a.y * k, a.z * k);
export const addScaled = (a: Vec3, b: Vec3, k: number): Vec3 => vec(a.x + b.x * k, a.y + b.y * k, a.z + b.z * k);
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const cross = (a: Vec3, b: Vec3): Vec3 =>
  vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const length = (a: Vec3): number => Math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
// Every frame asks for many distances, so they are worked out without making a vector.
export function distance(a: Vec3, b: Vec3): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}
export const sameVector = (a: Vec3, b: Vec3): boolean => a.x === b.x && a.y === b.y && a.z === b.z;
export const normalize = (a: Vec3): Vec3 => scale(a, 1 / (length(a) || 1));
/** `k` outside 0 to 1 extrapolates. */
export const lerp = (a: Vec3, b: Vec3, k: number): Vec3 =>
  vec(a.x + (b.x - a.x) * k, a.y + (b.y - a.y) * k, a.z + (b.z - a.z) * k);
/** `a`, shortened to at most `most`. */
export const limit = (a: Vec3, most: number): Vec3 => (length(a) > most ? scale(normalize(a), most) : a);
/** The point on the floor below `a`. */
export const flat = (a: Vec3): Vec3 => vec(a.x, 0, a.z);
export function flatDistance(a: Vec3, b: Vec3): number {
  const x = a.x - b.x;
  const z = a.z - b.z;
  return Math.sqrt(x * x + z * z);
}

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

export function smoothstep(k: number): number {
  const u = clamp(k, 0, 1);
  return u * u * (3 - 2 * u);
}

export function inside({ min, max }: Bounds, { x, y, z }: Vec3): boolean {
  return x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
}

/** The point of the segment from `a` to `b` that is nearest to `point`. */
export function nearestOnSegment(a: Vec3, b: Vec3, point: Vec3): Vec3 {
  const along = sub(b, a);
  return addScaled(a, along, clamp(dot(sub(point, a), along) / (dot(along, along) || 1), 0, 1));
}

/** The maths of vectors, as the package exports it. No function changes its arguments. */
export const Vec3 = {
  ZERO,
  UP,
  GRAVITY,
  plain,
  add,
  sub,
  scale,
  addScaled,
  dot,
  cross,
  length,
  distance,
  normalize,
  lerp,
  limit,
  flat,
  flatDistance,
  inside,
  nearestOnSegment,
} as const;

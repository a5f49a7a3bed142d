import { add, length, lerp, sameVector, scale, sub, vec, type Vec3, ZERO } from "./vector.ts";

/** A unit quaternion. */
export interface Quat extends Vec3 {
  readonly w: number;
}

/** Unrotated, a head or a hand points along -z. */
export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** A pose, with velocity in m/s and spin in rad/s about the world's axes. */
export interface Motion extends Pose {
  readonly velocity: Vec3;
  readonly spin: Vec3;
}

export const IDENTITY: Quat = { x: 0, y: 0, z: 0, w: 1 };
export const ORIGIN: Pose = { position: ZERO, rotation: IDENTITY };

export const still = ({ position, rotation }: Pose): Motion => ({ position, rotation, velocity: ZERO, spin: ZERO });
export const inverse = (q: Quat): Quat => ({ x: -q.x, y: -q.y, z: -q.z, w: q.w });

/** The rotation that turns by `b` and then by `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

export function rotate({ x, y, z, w }: Quat, v: Vec3): Vec3 {
  // This is v + w t + q × t, where t = 2 q × v. Every frame turns many vectors, so none is made on the way.
  const tx = (y * v.z - z * v.y) * 2;
  const ty = (z * v.x - x * v.z) * 2;
  const tz = (x * v.y - y * v.x) * 2;
  return vec(v.x + tx * w + (y * tz - z * ty), v.y + ty * w + (z * tx - x * tz), v.z + tz * w + (x * ty - y * tx));
}

/** The rotation about `turn`'s direction by its length in radians. */
export function fromTurn(turn: Vec3): Quat {
  const angle = length(turn);
  const k = angle > 0 ? Math.sin(angle / 2) / angle : 0;
  return { x: turn.x * k, y: turn.y * k, z: turn.z * k, w: Math.cos(angle / 2) };
}

/** The shortest turn, about the world's axes, that takes `from` to `to`. */
export function turnBetween(from: Quat, to: Quat): Vec3 {
  const q = multiply(to, inverse(from));
  const sine = length(q);
  return sine > 0 ? scale(q, ((q.w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(q.w))) / sine) : ZERO;
}

export const slerp = (a: Quat, b: Quat, k: number): Quat => multiply(fromTurn(scale(turnBetween(a, b), k)), a);

/** Points -z along `direction`, with no roll. */
export function facing({ x, y, z }: Vec3): Quat {
  const pitch = Math.atan2(y, Math.sqrt(x * x + z * z));
  return multiply(fromTurn(vec(0, Math.atan2(-x, -z), 0)), fromTurn(vec(pitch, 0, 0)));
}

const AHEAD = vec(0, 0, -1);
export const forward = (q: Quat): Vec3 => rotate(q, AHEAD);

/** Converts `local` from `parent`'s frame to the world's. */
export function compose(parent: Pose, local: Pose): Pose {
  return {
    position: add(parent.position, rotate(parent.rotation, local.position)),
    rotation: multiply(parent.rotation, local.rotation),
  };
}

/** Converts `pose` from the world's frame to `parent`'s. */
export function relative(parent: Pose, pose: Pose): Pose {
  const back = inverse(parent.rotation);
  return { position: rotate(back, sub(pose.position, parent.position)), rotation: multiply(back, pose.rotation) };
}

export const samePose = (a: Pose, b: Pose): boolean =>
  sameVector(a.position, b.position) && sameVector(a.rotation, b.rotation) && a.rotation.w === b.rotation.w;

export function blendPoses(a: Pose, b: Pose, k: number): Pose {
  return { position: lerp(a.position, b.position, k), rotation: slerp(a.rotation, b.rotation, k) };
}

/** The maths of rotations, as the package exports it. */
export const Quat = { IDENTITY, inverse, multiply, rotate, fromTurn, turnBetween, slerp, facing, forward } as const;

/** The maths of poses, as the package exports it. */
export const Pose = { ORIGIN, still, compose, relative, blend: blendPoses } as const;

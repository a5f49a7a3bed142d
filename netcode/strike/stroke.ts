// The geometry of a stroke: how a bat must lie and move to send a body off as wanted.
import type { Solid, Solids } from "./solid.ts";
import { fromTurn, type Motion, multiply, type Quat, rotate } from "../../schema/pose.ts";
import { add, addScaled, cross, dot, length, normalize, scale, sub, vec, type Vec3 } from "../../schema/vector.ts";

export interface Stroke {
  /** The bat's rotation, the place of its centre of mass and its velocity, all as it meets the body. */
  rotation: Quat;
  centre: Vec3;
  velocity: Vec3;
}

/** The way that a bat's face looks, in its own frame. A plate has its largest moment of inertia about that axis. */
function faceOf({ inertia: { moments, axes } }: Solid): Vec3 {
  const { x, y, z } = moments;
  return rotate(axes, z >= Math.max(x, y) ? vec(0, 0, 1) : x >= y ? vec(1, 0, 0) : vec(0, 1, 0));
}

/** `rotation`, turned by as little as makes one of the bat's two faces look along `normal`. */
function turnFace(bat: Solid, rotation: Quat, normal: Vec3): Quat {
  const face = rotate(rotation, faceOf(bat));
  const axis = scale(cross(face, normal), dot(face, normal) < 0 ? -1 : 1);
  return multiply(fromTurn(scale(normalize(axis), Math.asin(Math.min(1, length(axis))))), rotation);
}

/**
 * The stroke that gives a body the velocity `wanted`. The bat faces along the change of velocity, and moves sideways
 * with the body's surface, so that friction plays no part.
 */
export function strokeFor(solids: Solids, bat: Solid, held: Quat, body: Solid, motion: Motion, wanted: Vec3): Stroke {
  const normal = normalize(sub(wanted, motion.velocity));
  const rotation = turnFace(bat, held, normal);
  const apart = addScaled(motion.position, normal, -(bat.radiusM + body.radiusM));
  const position = sub(apart, rotate(rotation, bat.centre));
  const contact = solids.contact(bat, { position, rotation }, body, motion);
  const surface = add(motion.velocity, cross(motion.spin, sub(contact?.point ?? motion.position, motion.position)));
  const restitution = Math.max(bat.restitution, body.restitution);
  const pushMps = length(sub(wanted, motion.velocity)) / (1 + restitution);
  return {
    rotation,
    centre: addScaled(apart, normal, contact?.gapM ?? 0),
    velocity: addScaled(surface, normal, pushMps),
  };
}

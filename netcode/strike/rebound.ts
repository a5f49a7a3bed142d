// How a free body leaves a bat: one impulse at the point of contact, with Newton's restitution and Coulomb's friction.
// A tracked hand feels no recoil, so the bat's mass counts as infinite and the body's own mass cancels out.
import { inverse, type Motion, multiply, rotate } from "../../schema/pose.ts";
import {
  add,
  addScaled,
  cross,
  dot,
  length,
  normalize,
  scale,
  sub,
  vec,
  type Vec3,
  ZERO,
} from "../../schema/vector.ts";
import type { Contact, Solid } from "./solid.ts";

/** Friction and the push along the normal disturb each other, unless the body is a ball, so they are solved in turns. */
const ROUNDS = 16;

/** A solid at the instant of contact. As in a physics engine, `velocity` is that of its centre of mass. */
export interface Moving {
  solid: Solid;
  motion: Motion;
}

const armOf = ({ solid, motion }: Moving, point: Vec3): Vec3 =>
  sub(point, add(motion.position, rotate(motion.rotation, solid.centre)));

const velocityAt = (moving: Moving, point: Vec3): Vec3 =>
  add(moving.motion.velocity, cross(moving.motion.spin, armOf(moving, point)));

/** How fast the two surfaces come together. It is negative if they are parting. */
export const closingMps = (bat: Moving, body: Moving, { point, normal }: Contact): number =>
  dot(sub(velocityAt(bat, point), velocityAt(body, point)), normal);

/** The body's motion after the contact. The livelier material sets the bounce, and the two frictions are averaged. */
export function rebound(bat: Moving, body: Moving, contact: Contact): Motion {
  const { point, normal } = contact;
  const { solid, motion } = body;
  const approachMps = closingMps(bat, body, contact);
  if (approachMps <= 0) return motion;
  const friction = (bat.solid.friction + solid.friction) / 2;
  const arm = armOf(body, point);
  const axes = multiply(motion.rotation, solid.inertia.axes);
  const spinFrom = (impulse: Vec3): Vec3 => {
    const [{ x, y, z }, { moments }] = [rotate(inverse(axes), cross(arm, impulse)), solid.inertia];
    return rotate(axes, vec(x / moments.x, y / moments.y, z / moments.z));
  };
  /** How an impulse changes the velocity of the body's point of contact. */
  const effectOf = (impulse: Vec3): Vec3 => add(impulse, cross(spinFrom(impulse), arm));
  const before = sub(velocityAt(body, point), velocityAt(bat, point));
  const partingMps = Math.max(bat.solid.restitution, solid.restitution) * approachMps;
  const pushFor = (grip: Vec3): number =>
    Math.max(0, (partingMps + approachMps - dot(effectOf(grip), normal)) / dot(effectOf(normal), normal));

  let grip = ZERO;
  for (let round = 0; round < ROUNDS; round++) {
    const push = pushFor(grip);
    const after = add(before, effectOf(addScaled(grip, normal, push)));
    const slip = addScaled(after, normal, -dot(after, normal));
    const along = normalize(slip);
    grip = addScaled(grip, slip, -1 / (dot(effectOf(along), along) || 1));
    if (length(grip) > friction * push) grip = scale(normalize(grip), friction * push);
  }
  const impulse = addScaled(grip, normal, pushFor(grip));
  return { ...motion, velocity: add(motion.velocity, impulse), spin: add(motion.spin, spinFrom(impulse)) };
}

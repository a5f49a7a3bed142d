// What is aboard a platform, and how a motion looks from it.
import { compose, inverse, type Motion, type Pose, relative, rotate, still } from "../../schema/pose.ts";
import { add, cross, sub, type Vec3 } from "../../schema/vector.ts";
import type { Route } from "./route.ts";

/** A platform as it was added. The pose is that of its centre. */
export interface Deck extends Pose {
  size: Vec3;
  round: boolean;
  /** What is up to this far above its top is aboard. */
  headroomM: number;
}

export interface Platform {
  readonly id: string;
  readonly deck: Deck;
  route: Route;
}

/** How far `point` is above the top of a deck that stands at `pose`, or NaN if it is beside it. */
export function heightOver({ size, round }: Deck, pose: Pose, point: Vec3): number {
  const { x, y, z } = rotate(inverse(pose.rotation), sub(point, pose.position));
  const [across, along] = [Math.abs((2 * x) / size.x), Math.abs((2 * z) / size.z)];
  return (round ? Math.hypot(across, along) : Math.max(across, along)) <= 1 ? y - size.y / 2 : NaN;
}

/** The nearest platform that is under `point` at a time, within its headroom. */
export function platformUnder<P extends Platform>(platforms: Iterable<P>, point: Vec3, timeMs: number): P | undefined {
  let nearest: { platform: P; heightM: number } | undefined;
  for (const platform of platforms) {
    const { deck, route } = platform;
    const heightM = heightOver(deck, route.at(timeMs), point);
    if (heightM >= -deck.size.y / 2 && heightM <= Math.min(deck.headroomM, nearest?.heightM ?? Infinity))
      nearest = { platform, heightM };
  }
  return nearest?.platform;
}

/** The velocity of a point that is fixed to a moving frame. */
export const velocityAt = (frame: Motion, point: Vec3): Vec3 =>
  add(frame.velocity, cross(frame.spin, sub(point, frame.position)));

/** Converts a motion from the world's frame to a moving one. */
export function intoFrame(frame: Motion, motion: Motion): Motion {
  const back = inverse(frame.rotation);
  return {
    ...relative(frame, motion),
    velocity: rotate(back, sub(motion.velocity, velocityAt(frame, motion.position))),
    spin: rotate(back, sub(motion.spin, frame.spin)),
  };
}

/** Converts a motion from a moving frame to the world's. */
export function outOfFrame(frame: Motion, local: Motion): Motion {
  const pose = compose(frame, local);
  return {
    ...pose,
    velocity: add(rotate(frame.rotation, local.velocity), velocityAt(frame, pose.position)),
    spin: add(rotate(frame.rotation, local.spin), frame.spin),
  };
}

/** The motion at `toMs` of what has kept still, on a platform or else in the world, since it was at `pose` at `fromMs`. */
export function stillOn(platform: Platform | undefined, pose: Pose, fromMs: number, toMs: number): Motion {
  const route = platform?.route;
  return route ? outOfFrame(route.at(toMs), still(relative(route.at(fromMs), pose))) : still(pose);
}

/** Brings a motion from one time to another with the platform that it, or else its `bearer`, is aboard, if there is one. */
export function carryAlong(
  platforms: Iterable<Platform>,
  motion: Motion,
  fromMs: number,
  toMs: number,
  bearer = motion.position,
): Motion {
  const route = platformUnder(platforms, bearer, fromMs)?.route;
  return route ? outOfFrame(route.at(toMs), intoFrame(route.at(fromMs), motion)) : motion;
}

// A balloon is worked on as a ball of radius 1, which its radii stretch. Stretching keeps shares of volume.
import { clamp, distance, springForce, vec, Vec3 } from "../../../api/schema.ts";
import type { Build } from "./layout.ts";

export interface Dent {
  /** A unit vector from the ball's centre to where the skin is pushed in. */
  at: Vec3;
  /** In radii. */
  depth: number;
}

/** A balloon in its place, with the dent at which it bursts. */
export interface Balloon extends Build {
  centre: Vec3;
  burstDepth: number;
}

const BURST_VOLUME = 0.9;
/** Nothing stops a real hand, so it pulls the tip through a spring: a harder balloon needs a longer push. */
const HAND_N = 28;
const FRICTION = 0.5;
/** A quick jab is followed in steps of this many radii, or it would pass through between two frames. */
const STEP = 0.1;
const MOST_STEPS = 200;
const RINGS = 90;

/** Where a dent takes a point of the ball. The skin sinks most under the tip, and not at all beyond its half. */
export function dented(point: Vec3, { at, depth }: Dent): Vec3 {
  const nearness = Math.max(0, 1 - Math.acos(clamp(Vec3.dot(point, at), -1, 1)) / (Math.PI / 2));
  return Vec3.addScaled(point, at, -depth * nearness ** 2);
}

/** The share of its volume that a dented balloon keeps, summed over slices of the dented shape. */
export function volumeAt(depth: number): number {
  const sum = (dent: Dent): number => {
    const ring = (i: number): Vec3 =>
      dented(vec(Math.sin((i * Math.PI) / RINGS), 0, Math.cos((i * Math.PI) / RINGS)), dent);
    let volume = 0;
    for (let i = 0, a = ring(0), b = ring(1); i < RINGS; a = b, b = ring(++i + 1))
      volume += (a.x * a.x + a.x * b.x + b.x * b.x) * (a.z - b.z);
    return volume;
  };
  return sum({ at: vec(0, 0, 1), depth }) / sum({ at: vec(0, 0, 1), depth: 0 });
}

/** Every point sinks in proportion to the depth, so the volume falls in a straight line. */
const VOLUME_DEPTH = (1 - BURST_VOLUME) / (1 - volumeAt(1));

/** `burstN` is the force at which it bursts, or 0 to burst by volume. */
export function balloonAt(centre: Vec3, build: Build, burstN: number): Balloon {
  return { centre, burstDepth: burstN > 0 ? burstN / build.stiffnessN : VOLUME_DEPTH, ...build };
}

export function toBall({ centre, radiiM }: Balloon, point: Vec3): Vec3 {
  const { x, y, z } = Vec3.sub(point, centre);
  return vec(x / radiiM.x, y / radiiM.y, z / radiiM.z);
}

/** The share of a push that dents the balloon. The hand's spring takes the rest. */
export const giveOf = ({ stiffnessN }: Build): number => HAND_N / (HAND_N + stiffnessN);

/** The tip sticks where it is while friction holds, and otherwise slides over the skin, and perhaps off it. */
function slide(balloon: Balloon, at: Vec3, hand: Vec3): Dent | undefined {
  const aside = Vec3.addScaled(hand, at, -Vec3.dot(hand, at));
  const slipped = Vec3.length(aside) - FRICTION * (1 - Vec3.dot(hand, at));
  const now = slipped > 0 ? Vec3.normalize(Vec3.addScaled(at, Vec3.normalize(aside), slipped)) : at;
  const depth = (1 - Vec3.dot(hand, now)) * giveOf(balloon);
  return depth > 0 ? { at: now, depth: Math.min(depth, balloon.burstDepth) } : undefined;
}

/** The dent after the hand has moved the tip from `from` to `to`. A balloon that appears around a tip is not dented. */
export function press(balloon: Balloon, dent: Dent | undefined, from: Vec3, to: Vec3): Dent | undefined {
  const [start, end] = [toBall(balloon, from), toBall(balloon, to)];
  const steps = clamp(Math.ceil(distance(start, end) / STEP), 1, MOST_STEPS);
  for (let i = 1, before = start; i <= steps; i++) {
    const hand = Vec3.lerp(start, end, i / steps);
    if (dent) dent = slide(balloon, dent.at, hand);
    else if (Vec3.length(before) >= 1 && Vec3.length(hand) < 1) dent = slide(balloon, Vec3.normalize(before), hand);
    if (bursts(balloon, dent)) break;
    before = hand;
  }
  return dent;
}

export const bursts = ({ burstDepth }: Balloon, dent: Dent | undefined): boolean => (dent?.depth ?? 0) >= burstDepth;

/** The bottom of a dent in the world, where the tip is drawn. */
export function bottomOf({ centre, radiiM }: Balloon, dent: Dent): Vec3 {
  const { x, y, z } = dented(dent.at, dent);
  return Vec3.add(centre, vec(x * radiiM.x, y * radiiM.y, z * radiiM.z));
}

export function forceOf({ radiiM, stiffnessN }: Balloon, dent: Dent | undefined): Vec3 {
  if (!dent) return Vec3.ZERO;
  const normal = Vec3.normalize(vec(dent.at.x / radiiM.x, dent.at.y / radiiM.y, dent.at.z / radiiM.z));
  return springForce({ normal, depthM: dent.depth * radiiM.x }, stiffnessN / radiiM.x);
}

/** No push bursts the balloon unless the hand brings the tip within this many radii of the centre. */
export function burstReach(balloon: Balloon): number {
  // A push this long passes nearest to the centre at the edge of friction.
  const push = Math.min(balloon.burstDepth / giveOf(balloon), 1 / (1 + FRICTION ** 2));
  return Math.hypot(1 - push, FRICTION * push);
}

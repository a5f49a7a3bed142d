// The cube that a constant force pushes against the stylus. Qin et al. (2013) give no sizes, so these are ours.
import { clamp, distance, facing, type Pose, STYLUS, vec, Vec3 } from "../../../api/schema.ts";

export const CUBE = { id: "cube", sideM: 0.14, pushN: 3 };
/** Where the cube's centre is to be held. It slides along x, and is pushed to the right. */
export const MARK = vec(-0.05, 1.05, 0);
/** How far it can slide either way from the mark. */
export const TRAVEL_M = 0.16;
export const START: Pose = { position: vec(0, 0, 0.5), rotation: facing(vec(0, 0, -1)) };

/** From the cube's centre to that of a tip on its right face. */
const FACE_M = CUBE.sideM / 2 + STYLUS.tipRadiusM;
/** Where the tip is when the cube is on the mark. */
export const HOLD_AT = { ...MARK, x: MARK.x + FACE_M };
/** An interval starts with the cube this near the mark, and is void if it strays further than `lost`. */
export const NEAR_M = { held: 0.03, lost: 0.06 };

/** The answer pads, which a tip touches. They are well clear of the cube's way. */
export const PADS = { yes: vec(0.12, 1.21, 0), no: vec(0.28, 1.21, 0), radiusM: 0.045 };

const SLIDE_MPS = 0.25;
/** The push squeezes the tip in by this much, so that the cube is seen to twitch when the push breaks. */
const GIVE_M = 0.006;

const facesCube = (tip: Vec3): boolean => Math.max(Math.abs(tip.y - MARK.y), Math.abs(tip.z - MARK.z)) <= FACE_M;

/**
 * Whether a tip holds the cube, whose centre is at `x`, within `withinM` of the mark. The tip's place alone does not
 * tell: one that comes from the side finds the mark empty, and feels nothing.
 */
export const holds = (tip: Vec3, x: number, withinM: number): boolean =>
  facesCube(tip) && Math.abs(tip.x - HOLD_AT.x) <= withinM && Math.abs(x - MARK.x) <= withinM + GIVE_M;

/** Whether a tip is in the cube's way but on its left, from where it cannot push the cube back. */
export const isBehind = (tip: Vec3, x: number): boolean => facesCube(tip) && tip.x <= x - FACE_M;

export function padAt(tip: Vec3): boolean | undefined {
  if (distance(tip, PADS.yes) <= PADS.radiusM) return true;
  return distance(tip, PADS.no) <= PADS.radiusM ? false : undefined;
}

/** The cube's x after a step. `push` is the share of the step in which the force got through. */
export function slide(x: number, tip: Vec3 | undefined, push: number, stepS: number): number {
  const free = x + SLIDE_MPS * push * stepS;
  const stopped = tip && facesCube(tip) && tip.x > x - FACE_M;
  const most = stopped ? tip.x - FACE_M + GIVE_M * push : Infinity;
  return clamp(Math.min(free, most), MARK.x - TRAVEL_M, MARK.x + TRAVEL_M);
}

/** The force on a tip while none of its data is lost. It is constant as long as the cube rests on the tip. */
export function pushOn(tip: Vec3, x: number): Vec3 {
  // The margin keeps a tip that trembles, or a cube that twitches, in contact.
  const depthM = x + FACE_M + 2 * GIVE_M - tip.x;
  const touching = facesCube(tip) && depthM > 0 && tip.x > x - FACE_M;
  return touching ? vec(CUBE.pushN * Math.min(1, depthM / GIVE_M), 0, 0) : Vec3.ZERO;
}

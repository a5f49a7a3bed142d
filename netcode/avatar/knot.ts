// Works out how a head or a hand is moving at a sample. The constants were fitted to recordings of people.
import type { Pose } from "../../schema/pose.ts";
import { clamp, smoothstep, type Vec3 } from "../../schema/vector.ts";

/** One sample of a head or a hand. */
export interface PoseSample {
  timeMs: number;
  pose: Pose;
  /** In m/s, as the sender measured it. Without it, it is taken from the samples before. */
  velocity?: Vec3;
  /** Counts its jumps. Two samples with different counts are not joined. */
  jumps: number;
  /** It stays here until shortly before the next sample. */
  resting: boolean;
}

/** A pose is worked on as seven numbers: its position, and then its quaternion, which is normalised only at the end. */
export type Channels = number[];
export const CHANNELS = 7;
/** Minus zero makes V8 store floats from the start. Lists that it stores in several ways are much slower to read. */
export const zeros = (): Channels => [-0, -0, -0, -0, -0, -0, -0];

export function poseOf(values: Channels): Pose {
  const k = 1 / Math.sqrt(values[3]! ** 2 + values[4]! ** 2 + values[5]! ** 2 + values[6]! ** 2);
  return {
    position: { x: values[0]!, y: values[1]!, z: values[2]! },
    rotation: { x: values[3]! * k, y: values[4]! * k, z: values[5]! * k, w: values[6]! * k },
  };
}

/** A sample, with its motion. Rates are for each millisecond. */
export interface Knot {
  timeMs: number;
  jumps: number;
  resting: boolean;
  values: Channels;
  /** The rates as measured. They are those of a little earlier: `lagsMs` says how much, for position and rotation. */
  slopes: Channels;
  lagsMs: Record<Group, number>;
  /** The estimates for `timeMs` itself. */
  rates: Channels;
  accelerations: Channels;
  /** From 0 to 1: how nearly the velocity has stayed the same over the last few samples, as in a walk or a ride. */
  steadiness: number;
  /** Fading sums of each slope of rotation times the next, and times itself. */
  turnKept: number;
  turnSeen: number;
}

/** `share` of a measured acceleration is believed, and hardly more than `most` a second squared: the rest is noise. */
const GROUPS = {
  position: { from: 0, to: 3, share: 1.15, most: 10 },
  rotation: { from: 3, to: CHANNELS, share: 0.5, most: 15 },
};
type Group = keyof typeof GROUPS;

/** Differences between samples that are closer than this would magnify their noise. */
export const LEAST_GAP_MS = 43;
/** Samples that are further apart say more about the way between them than one instant's velocity does. */
const SPARSE_MS = 190;
/** A sender fits its velocity to its last few frames, so it is about this old. */
const VELOCITY_LAG_MS = 10;
/** Motion is steady once its velocity has, for this long, changed by well under this share from sample to sample. */
const STEADY_AFTER_MS = 400;
const UNSTEADY_CHANGE = 0.25;
/** The share of the last velocity that steady motion keeps. */
const STEADY_SMOOTHING = 0.8;
/** What is left of the sums of turns at each sample. */
const TURN_MEMORY = 0.8;
/** Turns that keep this share of their rate from one sample to the next are predicted in full. */
const STEADY_TURN = 0.8;

/** `last` is the knot just before, and `before` the newest that is `LEAST_GAP_MS` older and has no jump after it. */
export function knotOf(sample: PoseSample, last: Knot | undefined, before: Knot | undefined): Knot {
  const { timeMs, pose, velocity, jumps, resting } = sample;
  const { position: p, rotation: q } = pose;
  // Of a rotation's two quaternions, the one that is nearer to the last is taken.
  const [, , , x = 0, y = 0, z = 0, w = 1] = last?.values ?? [];
  const sign = x * q.x + y * q.y + z * q.z + w * q.w < 0 ? -1 : 1;
  const values = [p.x, p.y, p.z, sign * q.x, sign * q.y, sign * q.z, sign * q.w];
  const gapMs = before ? timeMs - before.timeMs : 0;
  const slopes = zeros();
  if (before && !resting) for (let i = 0; i < CHANNELS; i++) slopes[i] = (values[i]! - before.values[i]!) / gapMs;
  const lagsMs = { position: gapMs / 2, rotation: gapMs / 2 };
  if (velocity && !resting && gapMs < SPARSE_MS) {
    slopes[0] = velocity.x / 1000;
    slopes[1] = velocity.y / 1000;
    slopes[2] = velocity.z / 1000;
    lagsMs.position = VELOCITY_LAG_MS;
  }
  const rates = slopes.slice();
  const knot = {
    timeMs,
    jumps,
    resting,
    values,
    slopes,
    lagsMs,
    rates,
    accelerations: zeros(),
    steadiness: 0,
    turnKept: 0,
    turnSeen: 0,
  };
  if (!before || resting) return knot;
  steady(knot, before);
  accelerate(knot, before, "position");
  accelerate(knot, before, "rotation");
  doubtTurn(knot, before);
  return knot;
}

/** In steady motion a small change of velocity is mostly noise, which would make the drawn steps uneven. */
function steady(knot: Knot, before: Knot): void {
  const { from, to } = GROUPS.position;
  let [change, speed] = [0, 0];
  for (let i = from; i < to; i++) {
    change += (knot.slopes[i]! - before.slopes[i]!) ** 2;
    speed += knot.slopes[i]! ** 2;
  }
  const sameness = speed > 0 ? 1 - smoothstep(change / speed / UNSTEADY_CHANGE ** 2) : 0;
  knot.steadiness = Math.min(sameness, before.steadiness + (knot.timeMs - before.timeMs) / STEADY_AFTER_MS);
  const kept = STEADY_SMOOTHING * knot.steadiness ** 2;
  for (let i = from; i < to; i++) knot.rates[i] = knot.slopes[i]! += kept * (before.slopes[i]! - knot.slopes[i]!);
}

/** Takes an acceleration from the change of slope, and brings the rates up to the knot's own time with it. */
function accelerate(knot: Knot, before: Knot, group: Group): void {
  const { from, to, share, most } = GROUPS[group];
  const lagMs = knot.lagsMs[group];
  const spanMs = Math.max(LEAST_GAP_MS, knot.timeMs - lagMs - (before.timeMs - before.lagsMs[group]));
  const measured = knot.accelerations;
  for (let i = from; i < to; i++) measured[i] = (knot.slopes[i]! - before.slopes[i]!) / spanMs;
  const believed = group === "position" ? share * (1 - knot.steadiness ** 2) : share;
  let squares = 0;
  for (let i = from; i < to; i++) squares += ((1e6 * measured[i]!) / most) ** 2;
  for (let i = from; i < to; i++) {
    knot.accelerations[i] = (believed * measured[i]!) / Math.sqrt(1 + squares);
    knot.rates[i]! += knot.accelerations[i]! * Math.min(lagMs, SPARSE_MS / 2);
  }
}

/** A tracker's rotations can be mostly noise, so a turn is predicted only as far as recent turns have gone on. */
function doubtTurn(knot: Knot, before: Knot): void {
  const { from, to } = GROUPS.rotation;
  knot.turnKept = TURN_MEMORY * before.turnKept;
  knot.turnSeen = TURN_MEMORY * before.turnSeen;
  for (let i = from; i < to; i++) {
    knot.turnKept += before.slopes[i]! * knot.slopes[i]!;
    knot.turnSeen += before.slopes[i]! ** 2;
  }
  const trust = knot.turnSeen > 0 ? clamp(knot.turnKept / knot.turnSeen / STEADY_TURN, 0, 1) : 1;
  for (let i = from; i < to; i++) {
    knot.rates[i]! *= trust;
    knot.accelerations[i]! *= trust;
  }
}

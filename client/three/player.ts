// What the controls of a screen and of a headset have in common.
import { compose, facing, IDENTITY, type Pose } from "../../schema/pose.ts";
import type { Hand } from "../../schema/tracks.ts";
import { add, type Bounds, clamp, sub, vec, type Vec3 } from "../../schema/vector.ts";
import type { BodyView, HandInput, Input } from "../net/view.ts";

export const EYES_M = 1.62;
/** Nothing can be taken or scored in a countdown, so no hint invites it. */
export const WAIT_HINT = "Wait for the start";

/** A person's own choices. They are read in every frame, so they may be changed at any time. */
export interface PlayerSettings {
  /** The hand that a mouse or a finger moves. Default: the right. */
  hand?: Hand;
  /** A headset lifts the player to standing height when it next recentres. Default false. */
  seated?: boolean;
  /** In a headset, gripping towards something that lies far off fetches it. Default true. */
  reachAid?: boolean;
}

/** What a scene tells the controls. It may change from frame to frame. */
export interface HandsOptions {
  /** A flat floor at height 0, which takes the place of the level: a player may go anywhere on it, and nowhere else. */
  floor?: Bounds;
  /** Whether a player may walk or teleport to a point of the level. Default: anywhere that is level enough. */
  canStand?(point: Vec3): boolean;
  /** The verb for the trigger, such as "spray". With it a click uses what is held, and without it puts that down. */
  use?: string;
  /**
   * The focus is the foot of something to use it on, such as "the flames". On a screen the hint names it, pointing
   * anywhere up its height counts, and using it from further off than `withinM` walks closer.
   */
  useOn?: { name: string; heightM: number; withinM: number };
  /** What the player should attend to now. A screen turns to it, and a pointer near it snaps to it. */
  focus?: Vec3;
  /** The kinds of body that a click swings. A bat hits with its flat side, at its centre of mass. */
  bats?: readonly string[];
  /** Points that a screen's throw snaps to and comes down on, such as a hoop. Other players always are. */
  aims?: readonly Vec3[];
  /** What a click does with a body, for the hint, such as "open the drawer". Undefined keeps a pointer from taking it. */
  verb?(body: BodyView): string | undefined;
  /** While this is given, the scene moves whatever a screen's player holds. */
  guide?: Guide | undefined;
}

/** A scene's own way to wield a held body on a screen. Walking away puts the body down. */
export interface Guide {
  /** The player walks here, and faces this way. */
  stand: Pose;
  hint: string;
  /** The body's pose in this frame. */
  hand(pointer: Sight, pressed: boolean, stepS: number): Pose;
}

/** A ray, whose direction has length 1. */
export interface Sight {
  origin: Vec3;
  direction: Vec3;
}

const DEAD_ZONE = 0.12;

/** A thumbstick's axis, without the slack at its centre. */
export const pastDeadZone = (axis = 0): number =>
  (Math.sign(axis) * Math.max(0, Math.abs(axis) - DEAD_ZONE)) / (1 - DEAD_ZONE);

export const mainHand = ({ hand = "right" }: PlayerSettings): Hand => hand;
export const sideOf = (hand: Hand): number => (hand === "right" ? 1 : -1);

export function headAt(stand: Pose, target?: Vec3): Pose {
  const position = add(stand.position, vec(0, EYES_M, 0));
  return { position, rotation: target ? facing(sub(target, position)) : stand.rotation };
}

export function restingHand(stand: Pose, hand: Hand): Pose {
  return compose(stand, { position: vec(0.24 * sideOf(hand), 1.02, -0.2), rotation: IDENTITY });
}

/** The dominant hand acts, and the other rests. */
export function oneHanded(stand: Pose, head: Pose, dominant: Hand, acting: HandInput): Input {
  const resting = (hand: Hand): HandInput => ({ pose: restingHand(stand, hand), stick: acting.stick });
  const [left, right] = dominant === "left" ? [acting, resting("right")] : [resting("left"), acting];
  return { head, left, right, dominant };
}

/** The same poses, with nothing held or pressed. */
export function withoutHands(input: Input): Input {
  return { ...input, left: { pose: input.left.pose, lost: true }, right: { pose: input.right.pose, lost: true } };
}

/** Returns a function that gives the seconds since its last call, up to `longestS`. */
export function stopwatch(longestS: number): (nowMs: number) => number {
  let lastMs = Infinity;
  return (nowMs) => {
    const stepS = clamp((nowMs - lastMs) / 1000, 0, longestS);
    lastMs = nowMs;
    return stepS;
  };
}

const SLOW_S = 0.04;
const CATCH_UP_S = 0.02;

/** The times of the frames to play for one that is drawn. A slow screen plays several, so that catches still work. */
export function catchUp(nowMs: number, stepS: number): number[] {
  if (stepS <= SLOW_S) return [nowMs];
  const steps = Math.ceil(stepS / CATCH_UP_S);
  return Array.from({ length: steps }, (_, i) => nowMs - (1000 * stepS * (steps - 1 - i)) / steps);
}

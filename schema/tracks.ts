import type { Pose } from "./pose.ts";
import { hintsTrack, NO_HINTS } from "./hints.ts";
import { defineReservedTrack, field, type Track } from "./track.ts";
import type { Vec3 } from "./vector.ts";

export const HANDS = ["left", "right"] as const;
export type Hand = (typeof HANDS)[number];

export interface Avatar {
  head: Pose;
  left: Pose;
  right: Pose;
  /** Bits: see `gripBit`, `triggerBit` and `LEFT_HANDED_BIT`. */
  buttons: number;
}

export const gripBit = (hand: Hand): number => (hand === "left" ? 1 : 2);
export const triggerBit = (hand: Hand): number => (hand === "left" ? 4 : 8);
export const LEFT_HANDED_BIT = 16;
export const dominantHand = ({ buttons }: Avatar): Hand => (buttons & LEFT_HANDED_BIT ? "left" : "right");

const poses = defineReservedTrack<Avatar>(0, {
  head: field.pose,
  left: field.pose,
  right: field.pose,
  buttons: field.integer,
});

/** An avatar's poses and buttons. Its samples go on with numbers that only drawing needs, which this packs as 0. */
export const avatarTrack: Track<Avatar> = {
  ...poses,
  size: poses.size + hintsTrack.size,
  pack: (avatar) => [...poses.pack(avatar), ...hintsTrack.pack(NO_HINTS)],
};

/**
 * Both of a body's tracks start with its tenure, or ownership epoch. A client that has not yet heard which tenure its own act
 * began sends minus that act's number instead, and the server puts the tenure in its place.
 */
interface OfTenure {
  tenure: number;
}

/** A body that its owner streams. Each body has its own copy of this track and of `watchTrack`: see `trackOf`. */
export interface BodySample extends OfTenure {
  pose: Pose;
  velocity: Vec3;
  landed: boolean;
}

export const bodyTrack = defineReservedTrack<BodySample>(16, {
  tenure: field.integer,
  pose: field.pose,
  velocity: field.vector(0.05),
  landed: field.flag,
});

/** How much of a flight a player has been shown. */
export interface Watch extends OfTenure {
  shownS: number;
  /** The player has not caught it before this flight time, and will not. */
  clearS: number;
}

/** `clearS` of a player who has no chance left to catch a flight. */
export const PASSED_S = 100;

export const watchTrack = defineReservedTrack<Watch>(17, {
  tenure: field.integer,
  shownS: field.scalar(0.001),
  clearS: field.scalar(0.001),
});

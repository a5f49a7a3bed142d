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

const velocity = field.vector(0.05);
const seconds = field.scalar(0.001);

export const bodyTrack = defineReservedTrack<BodySample>(16, {
  tenure: field.integer,
  pose: field.pose,
  velocity,
  landed: field.flag,
});
// A busy room unpacks hundreds of these a second, and a literal is several times quicker than a walk over the fields.
bodyTrack.unpack = (packed) => ({
  tenure: packed[0]!,
  pose: field.pose.unpack(packed, 1),
  velocity: velocity.unpack(packed, 7),
  landed: field.flag.unpack(packed, 10),
});

/** How a player stands towards a flight, from the least interest to the most. */
export const Interest = {
  /** They cannot get to it before it lands, and no hand of theirs is near its path. */
  none: 0,
  /** They could get to it, but show no sign of trying. */
  able: 1,
  /** It is meant for them. */
  expected: 2,
  /** A hand of theirs is going for it, or is in its way. */
  reaching: 3,
} as const;
export type Interest = (typeof Interest)[keyof typeof Interest];

/** How much of a flight a player has been shown, and whether they go for it. */
export interface Watch extends OfTenure {
  shownS: number;
  /** The player has not caught it before this flight time, and will not. */
  clearS: number;
  /** An `Interest`. */
  interest: number;
  /** If they are expected or reaching, the flight time at which they would take it. */
  meetS: number;
}

/** A report that only repeats a player's interest is sent this often, since samples can be lost, and then after pauses of this. */
export const WATCH_COPIES = 2;
export const WATCH_REPEAT_MS = 250;
/** No view waits for a player who is merely able to catch until this long before the landing. */
export const LANDING_S = 0.25;

export const watchTrack = defineReservedTrack<Watch>(17, {
  tenure: field.integer,
  shownS: seconds,
  clearS: seconds,
  interest: field.integer,
  meetS: seconds,
});
watchTrack.unpack = (packed) => ({
  tenure: packed[0]!,
  shownS: seconds.unpack(packed, 1),
  clearS: seconds.unpack(packed, 2),
  interest: packed[3]!,
  meetS: seconds.unpack(packed, 4),
});

// The stylus of every game that has one: where its tip is, what it touches, and the force that it feels.
import { forward, type Pose, type Quat } from "../schema/pose.ts";
import { type Avatar, dominantHand } from "../schema/tracks.ts";
import { addScaled, clamp, scale, type Vec3, ZERO } from "../schema/vector.ts";

export const STYLUS = {
  /** From the hand to the centre of the tip, along the hand's -z. */
  lengthM: 0.16,
  tipRadiusM: 0.01,
  /** No force is rendered above this. */
  mostN: 20,
} as const;

/** The centre of the tip of a stylus that is held in a hand. */
export const tipOf = ({ position, rotation }: Pose): Vec3 => addScaled(position, forward(rotation), STYLUS.lengthM);

/** The tip of a player's stylus, which is in the dominant hand. */
export const tipOfAvatar = (avatar: Avatar): Vec3 => tipOf(avatar[dominantHand(avatar)]);

/** The pose of a hand that, turned this way, has its tip at `tip`. */
export function handWithTip(tip: Vec3, rotation: Quat): Pose {
  return { position: addScaled(tip, forward(rotation), -STYLUS.lengthM), rotation };
}

/** How the tip meets a surface. */
export interface Contact {
  /** A unit vector out of the surface. */
  normal: Vec3;
  /** How far the tip's ball is in. Negative when it is clear. */
  depthM: number;
}

/** The push of a surface that gives like a spring. */
export function springForce({ normal, depthM }: Contact, stiffnessNpm: number): Vec3 {
  return depthM > 0 ? scale(normal, clamp(depthM * stiffnessNpm, 0, STYLUS.mostN)) : ZERO;
}

/** What the client of a game with a stylus adds to `view.force`, for a haptic device that runs faster than frames do. */
export interface ForceSource {
  /**
   * The force in newtons on one's own stylus with its tip at `tip`, in the world as the last frame left it. At that
   * frame's own tip it is `view.force`. It changes nothing and steps no physics, so a 1 kHz loop can call it.
   */
  forceAt(tip: Vec3): Vec3;
  /** For a force that is switched off and on between frames. A `ForceDevice` then renders this instead. */
  timedForce?(): TimedForce;
  /** A `ForceDevice` calls this again and again while its safety rules cut or weaken the force, and once as it goes off. */
  forceWeakened?(): void;
}

export interface TimedForce {
  /** The force outside the breaks. */
  forceAt(tip: Vec3): Vec3;
  /** The start and the end of each break, in order, in milliseconds from now. */
  breaksMs: number[];
}

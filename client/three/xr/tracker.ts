import { MOST_SPIN_RADPS, Swing } from "../../../netcode/flight/swing.ts";
import {
  compose,
  fromTurn,
  type Motion,
  multiply,
  ORIGIN,
  type Pose,
  type Quat,
  rotate,
  still,
} from "../../../schema/pose.ts";
import { addScaled, distance, length, limit, scale, vec, type Vec3 } from "../../../schema/vector.ts";

/** What a device says of a hand in one frame. */
export interface Sighting {
  pose: Pose;
  /** The position is the device's guess. The rotation, which comes from a gyroscope, is still true. */
  guessed?: boolean;
  velocity?: Vec3 | undefined;
  spin?: Vec3 | undefined;
}

/** A gap of up to this long is bridged. */
export const BRIDGE_MS = 250;
/** In a gap the hand glides to a stop with this time constant, so a fast one ends within an arm's length. */
const GLIDE_S = 0.08;
/** A hand that comes back further than this from where it was shown has jumped there. */
const JUMP_M = 0.02;
/** The poses that a game was given in a gap may be in its own fit of a throw for this long afterwards. */
const TAINTED_MS = 50;

/** Follows one hand through the gaps in its tracking. */
export class Tracker {
  pose: Pose = { ...ORIGIN, position: vec(0, 1, 0) };
  /** There is nothing to go by, and `pose` is the last one. */
  lost = true;
  /** Tracking is out, or has come back only in this frame. */
  untracked = false;
  /** The way from the last frame's pose to this one is no motion of the hand's. */
  jumped = false;
  /** The hand's motion, where that is known better than its recent poses would tell. */
  motion: Pick<Motion, "velocity" | "spin"> | undefined;
  /** That is the device's own measurement. */
  measured = false;
  /** It has only the poses that were really tracked. */
  #swing = new Swing();
  /** The last sighting. Its motion is fitted only once it is needed. */
  #seen: { motion: Motion | undefined; atMs: number } | undefined;
  #gapMs = -Infinity;
  #inGap = false;
  /** The device has given a position that was no guess. */
  #positioned = false;
  #turn: Quat | undefined;

  step(sighting: Sighting | undefined, nowMs: number): void {
    const seen = this.#seen;
    this.jumped = this.measured = false;
    if (sighting && !sighting.guessed && !this.#positioned) {
      // The way from a guess to the first true position is no motion.
      this.forget();
      this.#positioned = true;
    }
    // Guesses are followed where they are all that a device has, as in an emulator.
    if (sighting && (!sighting.guessed || !this.#positioned)) return this.#follow(sighting, nowMs);
    if (!seen) return;
    const bridged = nowMs - seen.atMs <= BRIDGE_MS;
    const glidedS = GLIDE_S * (1 - Math.exp((seen.atMs - nowMs) / 1000 / GLIDE_S));
    const motion = (seen.motion ??= this.#swing.motion());
    const { position, rotation, velocity, spin } = motion;
    [this.untracked, this.#inGap, this.#gapMs] = [true, true, nowMs];
    this.lost = !sighting && !bridged;
    this.motion = bridged ? motion : still(ORIGIN);
    if (this.lost) return;
    this.pose = {
      position: addScaled(position, velocity, glidedS),
      rotation: sighting?.pose.rotation ?? multiply(fromTurn(scale(spin, glidedS)), rotation),
    };
  }

  /** Goes on for one frame as the hand last moved, for a device that says nothing of the moment of letting go. */
  coast(nowMs: number): void {
    const { untracked } = this;
    this.step(undefined, nowMs);
    this.untracked = untracked;
  }

  /** The hand has gone for a reason other than tracking, so nothing is bridged. */
  forget(): void {
    [this.lost, this.untracked, this.jumped, this.#inGap] = [true, false, false, false];
    this.motion = this.#seen = undefined;
    this.#positioned = false;
  }

  /** The frame of the poses has changed. `shift` takes one from the old frame into the new. */
  rebase(shift: Pose): void {
    this.pose = compose(shift, this.pose);
    this.#turn = shift.rotation;
    if (!this.#seen) return;
    const motion = this.#seen.motion ?? this.#swing.motion();
    const [velocity, spin] = [rotate(shift.rotation, motion.velocity), rotate(shift.rotation, motion.spin)];
    this.#seen.motion = Object.assign(compose(shift, motion), { velocity, spin });
  }

  #follow({ pose, velocity, spin }: Sighting, nowMs: number): void {
    if (!this.#seen || nowMs - this.#seen.atMs > BRIDGE_MS) this.#swing = new Swing();
    this.#swing.add(nowMs, pose, this.#turn);
    // Some browsers fill these in with zeros when they have none.
    this.measured = velocity !== undefined && length(velocity) > 0;
    let motion: Motion | undefined;
    if (velocity && this.measured) {
      const turning = spin && length(spin) > 0 ? limit(spin, MOST_SPIN_RADPS) : this.#swing.motion().spin;
      motion = { position: pose.position, rotation: pose.rotation, velocity, spin: turning };
    } else if (nowMs - this.#gapMs <= TAINTED_MS) motion = this.#swing.motion();
    this.jumped = (this.#inGap || this.lost) && distance(pose.position, this.pose.position) > JUMP_M;
    this.motion = motion;
    this.pose = pose;
    this.untracked = this.#inGap;
    this.lost = this.#inGap = false;
    this.#seen = { motion, atMs: nowMs };
    this.#turn = undefined;
  }
}

import type { AvatarSample } from "../../schema/avatar.ts";
import { countJump, PARTS, RESTING_BIT } from "../../schema/hints.ts";
import { type Pose, type Quat, relative } from "../../schema/pose.ts";
import { type Avatar, HANDS } from "../../schema/tracks.ts";
import { clamp, distance, limit, type Vec3, ZERO } from "../../schema/vector.ts";
import { Swing } from "../flight/swing.ts";
import { JumpDetector, type Jumps } from "./jumps.ts";
import { Stillness } from "./stillness.ts";

/** A velocity is sent as at most this multiple of the median speed of the last three frames. */
const MOST_SPEED_UP = 2;

/** Measures a hand's velocity. A step in a single frame, such as a tracker's glitch, is not taken for motion. */
class HandMeter {
  readonly #swing = new Swing();
  /** The speeds of the last three frames, in any order, and which of them is the oldest. */
  readonly #speeds: [number, number, number] = [0, 0, 0];
  #oldest = 0;
  #last: { timeMs: number; pose: Pose } | undefined;

  get velocity(): Vec3 {
    const speeds = this.#speeds;
    const median = clamp(speeds[2], Math.min(speeds[0], speeds[1]), Math.max(speeds[0], speeds[1]));
    if (median === 0) return ZERO;
    return limit(this.#swing.velocity(), MOST_SPEED_UP * median);
  }

  add(timeMs: number, pose: Pose, jump: Quat | undefined): void {
    const last = this.#last;
    if (last && !jump && timeMs > last.timeMs) {
      this.#speeds[this.#oldest] = (1000 * distance(pose.position, last.pose.position)) / (timeMs - last.timeMs);
      this.#oldest = (this.#oldest + 1) % 3;
    }
    this.#last = { timeMs, pose };
    this.#swing.add(timeMs, pose, jump);
  }
}

/** Makes one's own poses into samples that others can predict from, and says which of them need not be sent. */
export class AvatarSampler {
  /** The poses and buttons of the current frame. */
  avatar: Avatar | undefined;
  /** What jumped in the current frame. */
  jumps: Jumps = {};
  readonly #detector = new JumpDetector();
  readonly #hands = { left: new HandMeter(), right: new HandMeter() };
  #ridden: object | undefined;
  #jumpCounts = 0;
  #timeMs = -Infinity;
  #stillness = new Stillness();

  /**
   * Takes a frame's poses. Without `predicted`, receivers only interpolate, and need every sample but no velocity.
   * Velocities are measured in the frame of the platform that is `ridden`.
   */
  next(timeMs: number, avatar: Avatar, marked: boolean, predicted: boolean, ridden?: { pose: Pose }): AvatarSample {
    // The poses so far are of no use if room time has been set back, or if they are in another frame.
    if (timeMs < this.#timeMs || ridden !== this.#ridden) for (const hand of HANDS) this.#hands[hand] = new HandMeter();
    if (timeMs < this.#timeMs) this.#stillness = new Stillness();
    this.#timeMs = timeMs;
    this.#ridden = ridden;
    this.avatar = avatar;
    this.jumps = this.#detector.next(timeMs, avatar, marked);
    const jumped = this.jumps.left ?? this.jumps.right ?? this.jumps.head;
    if (jumped) for (const part of PARTS) if (this.jumps[part]) this.#jumpCounts = countJump(this.#jumpCounts, part);
    for (const hand of HANDS)
      this.#hands[hand].add(timeMs, ridden ? relative(ridden.pose, avatar[hand]) : avatar[hand], this.jumps[hand]);
    this.#stillness.next(timeMs, avatar);
    if (!predicted || jumped) this.wake();
    const { resting } = this.#stillness;
    const moving = predicted && !resting;
    return {
      head: avatar.head,
      left: avatar.left,
      right: avatar.right,
      buttons: avatar.buttons,
      marks: this.#jumpCounts | (resting ? RESTING_BIT : 0),
      leftVelocity: moving ? this.#hands.left.velocity : ZERO,
      rightVelocity: moving ? this.#hands.right.velocity : ZERO,
    };
  }

  /** Keeps samples at the full rate for the next `REST_MS`. */
  wake(): void {
    this.#stillness.wake(this.#timeMs);
  }

  /** The room's `turn` has come, as one does every `turnMs`. Returns false if the last sample still says it all. */
  takeTurn(turn: number, turnMs: number): boolean {
    return this.#stillness.takeTurn(turn, turnMs);
  }
}

import { PARTS, REST_MS } from "../../schema/hints.ts";
import { turnBetween } from "../../schema/pose.ts";
import type { Avatar } from "../../schema/tracks.ts";
import { distance, length } from "../../schema/vector.ts";

/** A rest lasts while no part is further than this from the last sample. Someone who stands and waits sways by less. */
const STILL_M = 0.006;
const STILL_RAD = 0.03;
/**
 * A rest begins once no part has gone faster than those limits in `PACE_MS`, for `CALM_MS`. Any sooner, a slow wave
 * would seem to rest as it turned back. The newest frames are allowed a share of the limits, for a tracker's noise.
 */
const PACE_MS = 120;
const CALM_MS = 180;
const NOISE_SHARE = 0.5;

const isNear = (a: Avatar, b: Avatar, share: number): boolean =>
  PARTS.every(
    (part) =>
      distance(a[part].position, b[part].position) <= share * STILL_M &&
      length(turnBetween(a[part].rotation, b[part].rotation)) <= share * STILL_RAD,
  );

/** Judges whether a player is at rest, and so need send a sample only every `REST_MS`. */
export class Stillness {
  resting = false;
  /** The frames that cover the last `CALM_MS`, oldest first. */
  readonly #frames: { timeMs: number; avatar: Avatar }[] = [];
  #wokenMs = -Infinity;
  /** The last sample, if it said that the player was at rest and they still are. */
  #sent: { avatar: Avatar; beat: number } | undefined;

  /** Takes a frame's poses. Times must not go back. */
  next(timeMs: number, avatar: Avatar): void {
    const frames = this.#frames;
    if (frames.at(-1)?.timeMs === timeMs) frames.pop();
    frames.push({ timeMs, avatar });
    while (frames.length > 1 && frames[1]!.timeMs <= timeMs - CALM_MS) frames.shift();
    if (this.#sent && !isNear(this.#sent.avatar, avatar, 1)) this.#sent = undefined;
    this.resting = this.#sent !== undefined || (timeMs - this.#wokenMs >= REST_MS && this.#isCalm(timeMs, avatar));
  }

  /** Rules out a rest for the next `REST_MS`. */
  wake(timeMs: number): void {
    this.resting = false;
    this.#wokenMs = timeMs;
    this.#sent = undefined;
  }

  /**
   * Whether the present frame is sent in the room's `turn`, of which one comes every `turnMs`. Everyone who is at rest
   * sends in the same turns, so that the server has nothing to pass on in the others.
   */
  takeTurn(turn: number, turnMs: number): boolean {
    if (!this.resting) return true;
    const beat = Math.floor(turn / Math.max(1, Math.floor((REST_MS + 1) / turnMs)));
    if (beat === this.#sent?.beat) return false;
    this.#sent = { avatar: this.#frames.at(-1)!.avatar, beat };
    return true;
  }

  #isCalm(nowMs: number, now: Avatar): boolean {
    return (
      this.#frames[0]!.timeMs <= nowMs - CALM_MS &&
      this.#frames.every(({ timeMs, avatar }) => isNear(avatar, now, Math.max(NOISE_SHARE, (nowMs - timeMs) / PACE_MS)))
    );
  }
}

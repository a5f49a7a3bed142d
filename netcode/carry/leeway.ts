import { dot } from "../../schema/vector.ts";
import { alongGrips, type Holding, type Leeway } from "./coupling.ts";
import { blindM, firmnessFor, KNEE_M, Speedometer, STILL_MPS } from "./give.ts";

/** The squeeze has settled this long after the lift. */
export const SETTLING_S = 1.5;
/** A leeway of less than this is hardly felt. */
export const SLIGHT_M = 0.015;

/**
 * Each hand's leeway is this many times the way that both go in one delay. A leader and a follower move by turns, so
 * the speed that they share is well under the leader's.
 */
const DELAYS = 3;
/** Hands that drift the same way more slowly than this are not travelling. */
const DRIFT_MPS = 0.01;
/** The leeway lasts for this long, so that the holders can feel a gap and close it. Then it shrinks at this rate. */
const [LASTS_S, SHRINK_PER_S] = [2, 3];
/** Hands that are still for this long have come to rest, and are not merely turning back. */
const RESTING_S = 0.15;
/** A later change of squeeze is taken as chosen once still hands have kept it for about this long. */
const CHOOSING_S = 2;

/** On a clean link, a partner would have begun to follow a leader at about this speed. */
const FOLLOWING_MPS = 0.05;

/**
 * How much further than the leeway the server lets each hand open. A leader who sets off eases the squeeze until the
 * partner follows, which the link delays. Clients leave it out, so that a holder feels a grip fail before it does.
 */
export const graceFor = (delayMs: number): number => blindM(FOLLOWING_MPS, delayMs);

/**
 * Tells a gap that the link opened from one that a holder chose, along the line between the grips. The link can open
 * one only while both hands travel that way, since one then goes on after the other has slowed. The server and each
 * client give it the same two hands, so they agree.
 */
export class LeewayGauge {
  readonly #speeds = [new Speedometer(), new Speedometer()] as const;
  #togetherMps = 0;
  #restM = 0;
  #heldS = 0;
  #stillS = 0;
  #leastM = 0;
  #peakM = 0;
  /** The time until the peak begins to shrink. */
  #leftS = 0;

  constructor(readonly pressed: boolean) {}

  /** The leeway that is left `aheadS` after the last step, unless the hands earn more. */
  after(aheadS: number): Leeway {
    return { restM: this.#restM, mostM: this.#leastM + this.#earnedM(aheadS) };
  }

  /** `a` and `b` are of one instant. `guessedMs` is for how long a holder who is guessing has heard nothing, or 0. */
  step(a: Holding, b: Holding, stepS: number, delayMs: number, guessedMs: number): void {
    const { axis, openingM } = alongGrips(a, b, this.pressed);
    this.#speeds[0].step(a.point, stepS);
    this.#speeds[1].step(b.point, stepS);
    const [aMps, bMps] = [dot(this.#speeds[0].velocity, axis), dot(this.#speeds[1].velocity, axis)];
    const togetherMps = Math.max(Math.min(aMps, bMps), Math.min(-aMps, -bMps)) - DRIFT_MPS;
    // A holder who is guessing takes the pace to be what it was.
    this.#togetherMps = Math.max(togetherMps, guessedMs > 0 ? this.#togetherMps : 0);
    this.#leftS -= stepS;
    const earnedM = DELAYS * blindM(this.#togetherMps, delayMs + guessedMs);
    if (earnedM > this.#earnedM(0)) [this.#peakM, this.#leftS] = [earnedM, LASTS_S];

    // Hands that have come to rest are closing no gap. One more delay lets the clients hear of that.
    const still = Math.max(Math.abs(aMps), Math.abs(bMps)) < STILL_MPS;
    this.#stillS = still && guessedMs === 0 ? this.#stillS + stepS : 0;
    if (this.#stillS > RESTING_S) this.#leftS = Math.min(this.#leftS, delayMs / 1000);

    // A held body is let go with a button, so it can always give enough for a leader to set off.
    if (!this.pressed) return void (this.#leastM = (2 * KNEE_M) / firmnessFor(delayMs));
    if ((this.#heldS += stepS) < SETTLING_S) this.#restM = openingM;
    else if (still && this.#earnedM(0) < SLIGHT_M)
      this.#restM += (openingM - this.#restM) * (1 - Math.exp(-stepS / CHOOSING_S));
  }

  #earnedM(aheadS: number): number {
    return this.#peakM * Math.exp(-SHRINK_PER_S * Math.max(0, aheadS - this.#leftS));
  }
}

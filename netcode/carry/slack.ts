import { CARRY_STEP_S } from "../../schema/carry.ts";
import { length, limit, sub, type Vec3, ZERO } from "../../schema/vector.ts";

/**
 * The speed at which slack is taken up. At first it is slow, so that holders on a slow link can feel it and answer.
 * After `GRACE_S` it is quick, so that a hand which has really pulled away does lose the body.
 */
const TAKE_UP_MPS = { atFirst: 0.025, later: 0.3 };
const GRACE_S = 3;

/** Forgives what a hand did while the body waited: the hand goes on from where it was, and the gap closes gradually. */
export class Slack {
  /** The vector from where the hand acts to where it really is. */
  offset = ZERO;
  #acting: Vec3;
  #waited = false;
  #sinceS = 0;

  constructor(point: Vec3) {
    this.#acting = point;
  }

  wait(): void {
    this.#waited = true;
    this.#sinceS = 0;
  }

  /** Takes one step, and returns where the hand acts. */
  follow(point: Vec3): Vec3 {
    const staying = sub(point, this.#acting);
    const rateMps = (this.#sinceS += CARRY_STEP_S) < GRACE_S ? TAKE_UP_MPS.atFirst : TAKE_UP_MPS.later;
    const taken = limit(this.offset, Math.max(0, length(this.offset) - rateMps * CARRY_STEP_S));
    // A hand that comes back by itself uses up its slack, instead of pushing on from where it acts.
    this.offset = this.#waited || length(staying) < length(taken) ? staying : taken;
    this.#waited = false;
    return (this.#acting = sub(point, this.offset));
  }
}

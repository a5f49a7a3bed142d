import { clamp, smoothstep } from "../../schema/vector.ts";
import type { Timeline } from "../timeline.ts";

/** An avatar is usually drawn at most this far past its newest sample. Further, errors grow as quickly as delay shrinks. */
const HORIZON_MS = 110;
/** Where samples are this old, prediction mends little of the error, and it is cut back to the shorter horizon. */
const SLOW_FROM_MS = 300;
const SLOW_AT_MS = 700;
const SLOW_HORIZON_MS = 50;
/** A grab or a release is sent at once, so it comes at most this long after the drawn hand has passed it. */
const LEAD_MS = 30;
/** When a sample is this much later than the horizon allows for, time stands still until it comes. */
const OVERRUN_MS = 90;
/** Time takes about this long to stop and to start again. */
const BRAKE_MS = 70;
/** The time over which an error in the drawn moment is worked off, within the rates below. */
const SETTLE_MS = 120;
const SLOWEST = 0.7;
const FASTEST = 1.3;
/** Further behind than this, playing it all would be a fast-forward. */
const SKIP_MS = 1500;

/** The moment for which a predicted avatar is drawn: as near to the present as its source's arrivals allow. */
export class Playhead {
  timeMs = -Infinity;
  #rate = 1;

  /** With `inStep` it goes back by degrees to the buffer's moment, which it is never behind. */
  advance(nowMs: number, stepMs: number, timeline: Timeline, inStep: boolean): void {
    const { transitMs, usualMs, knownMs, timeMs: bufferedMs } = timeline;
    const slowness = smoothstep((usualMs - SLOW_FROM_MS) / (SLOW_AT_MS - SLOW_FROM_MS));
    const horizonMs = HORIZON_MS + (SLOW_HORIZON_MS - HORIZON_MS) * slowness;
    const targetMs = inStep ? bufferedMs : nowMs - Math.max(0, usualMs - horizonMs, transitMs - LEAD_MS);
    const furthestMs = knownMs + horizonMs + OVERRUN_MS;
    const errorMs = targetMs - (this.timeMs + stepMs);
    if (!(Math.abs(errorMs) < SKIP_MS)) {
      this.timeMs = Math.min(targetMs, furthestMs);
      this.#rate = 1;
      return;
    }
    const wanted = inStep ? SLOWEST : clamp(1 + errorMs / SETTLE_MS, SLOWEST, FASTEST);
    const leftMs = Math.max(0, furthestMs - this.timeMs);
    const braking = Math.min(Math.sqrt((2 * leftMs) / BRAKE_MS), leftMs / Math.max(1, stepMs));
    this.#rate = Math.min(wanted, braking, this.#rate + stepMs / BRAKE_MS);
    const together = inStep && this.timeMs <= bufferedMs;
    this.timeMs = together ? bufferedMs : Math.max(bufferedMs, this.timeMs + stepMs * this.#rate);
  }
}

import { clamp } from "../schema/vector.ts";
import type { Arrivals, Timing } from "./policies/policy.ts";

const WINDOW_MS = 4000;
/** The share of arrivals that may come too late for the buffer. One stall in a window must not set its size. */
const LATE_SHARE = 0.02;
/** The time over which an error in the buffer's size is worked off, within the rates below. */
const SETTLE_MS = 400;
const SLOWEST = 0.75;
const FASTEST = 1.3;
/** Small errors are worked off this gently, so that steady motion keeps even steps. */
const CALM_MS = 15;
const CALM_RATE = 0.01;
/** Further behind than this, playing it all would be a fast-forward. */
const SKIP_MS = 1500;
/** Room time stands still after a clock is set back. That may leave the view this far behind, and no further. */
const STANDSTILL_SKIP_MS = 250;

interface Arrival {
  atMs: number;
  /** The sample's age as it came. */
  transitMs: number;
  /** The age that the sample before it had reached by then. */
  waitedMs: number;
}

/**
 * The one sync mechanism: which moment of one source's motion a client draws. It measures how that source's samples
 * arrive, and follows whatever `Timing` a policy makes of that, by changing its rate instead of stepping.
 */
export class Timeline implements Arrivals {
  /** The moment to draw, in the source's times. */
  timeMs = -Infinity;
  /** That moment one frame ago. */
  previousMs = -Infinity;
  newestMs = -Infinity;
  /** When the last sample came. */
  heardMs = -Infinity;
  transitMs = 0;
  safeMs = 0;
  readonly #arrivals: Arrival[] = [];
  #stale = false;

  arrive(sampleMs: number, nowMs: number): void {
    if (sampleMs <= this.newestMs) return;
    // Room time has been set back, so what was measured by it is void.
    if (nowMs < this.heardMs - CALM_MS) this.#arrivals.length = 0;
    const transitMs = nowMs - sampleMs;
    const waitedMs = Number.isFinite(this.newestMs) ? nowMs - this.newestMs : transitMs;
    const last = this.#arrivals.at(-1);
    // Samples that come together count once, so a stall is one late arrival and not dozens.
    if (last && nowMs - last.atMs < 2) last.transitMs = Math.min(last.transitMs, transitMs);
    else this.#arrivals.push({ atMs: nowMs, transitMs, waitedMs });
    while (this.#arrivals[0]!.atMs < nowMs - WINDOW_MS) this.#arrivals.shift();
    this.newestMs = sampleMs;
    this.heardMs = nowMs;
    this.#stale = true;
  }

  /** Brings `transitMs` and `safeMs` up to date. */
  measure(): this {
    if (!this.#stale) return this;
    this.#stale = false;
    const worst = Array<number>(2 + Math.floor(this.#arrivals.length * LATE_SHARE)).fill(-Infinity);
    this.transitMs = Infinity;
    for (const { transitMs } of this.#arrivals) this.transitMs = Math.min(this.transitMs, transitMs);
    for (const { waitedMs } of this.#arrivals) {
      // The backlog of an outage can come in several lots, and no buffer should grow to hide it.
      if (waitedMs <= worst[0]! || waitedMs > this.transitMs + SKIP_MS) continue;
      worst[0] = waitedMs;
      worst.sort((a, b) => a - b);
    }
    this.safeMs = Math.max(worst[0]!, this.transitMs);
    return this;
  }

  /** `stepMs` is the time since the last frame; `Infinity` goes straight to the present. */
  advance(nowMs: number, stepMs: number, { bufferMs, predictMs }: Timing): void {
    this.previousMs = this.timeMs;
    const targetMs = nowMs - this.transitMs - bufferMs + predictMs;
    const errorMs = targetMs - (this.timeMs + stepMs);
    const direct = bufferMs === 0 || !(Math.abs(errorMs) < (stepMs === 0 ? STANDSTILL_SKIP_MS : SKIP_MS));
    const excessMs = errorMs - clamp(errorMs, -CALM_MS, CALM_MS);
    const rate = 1 + clamp(errorMs / SETTLE_MS, -CALM_RATE, CALM_RATE) + excessMs / SETTLE_MS;
    const wantedMs = direct ? targetMs : this.timeMs + stepMs * clamp(rate, SLOWEST, FASTEST);
    // With no buffer, whatever has arrived is drawn, however quickly it came.
    const leastMs = bufferMs === 0 ? this.newestMs : this.timeMs;
    this.timeMs = Math.min(Math.max(wantedMs, leastMs), this.newestMs + predictMs);
  }
}

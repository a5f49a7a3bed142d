import { clamp } from "../schema/vector.ts";
import type { Arrivals, Timing } from "./policies/policy.ts";

const WINDOW_MS = 4000;
/** The share of arrivals that may come too late for the buffer. One stall in a window must not set its size. */
const LATE_SHARE = 0.02;
/**
 * A predicted avatar counts on three arrivals in four, and coasts while the others are late. The waits between these
 * shares are averaged: frames that miss a turn of the server's form a cluster, in and out of which one quantile would leap.
 */
const USUAL_SHARES = { from: 0.65, to: 0.85 };
/** The time over which an error in the buffer's size is worked off, within the rates below. */
const SETTLE_MS = 400;
const SLOWEST = 0.75;
const FASTEST = 1.3;
/** Small errors are worked off this gently, so that steady motion keeps even steps. */
const CALM_MS = 15;
const CALM_RATE = 0.01;
/** Further behind than this, playing it all would be a fast-forward. */
const SKIP_MS = 1500;
/** A longer stretch with no samples has no motion to play, so it is skipped instead of being caught up with. */
const HOLE_MS = 500;
/** Room time stands still after a clock is set back. That may leave the view this far behind, and no further. */
const STANDSTILL_SKIP_MS = 250;

interface Arrival {
  atMs: number;
  /** The sample's age as it came. */
  transitMs: number;
  /** The age that the sample before it had reached by then, less the period that the source had announced. */
  waitedMs: number;
}

/**
 * The one sync mechanism: which moment of one source's motion a client draws. It measures how that source's samples
 * arrive, and follows whatever `Timing` a policy makes of that, by changing its rate instead of stepping.
 */
export class Timeline implements Arrivals {
  /** The moment to draw, in the source's times. */
  timeMs = -Infinity;
  newestMs = -Infinity;
  /** When the last sample came. */
  heardMs = -Infinity;
  transitMs = 0;
  safeMs = 0;
  /** Drawing this far in the past, the next sample has usually come in time. */
  usualMs = 0;
  readonly #arrivals: Arrival[] = [];
  /** The `waitedMs` of the arrivals in rising order. Sorting them for each frame would be most of a frame's work. */
  readonly #waitsMs: number[] = [];
  #stale = false;
  #holed = false;
  #periodMs = 0;
  #restMs = 0;
  /** The time between the last two samples that no rest parted. */
  #gapMs = 0;

  /**
   * `periodMs` is the time that is now meant to pass between samples, if it is known, so that the buffer need not learn
   * of a change from late samples. `restMs` is how much longer the source has said that it may stay as this sample has it.
   */
  arrive(sampleMs: number, nowMs: number, periodMs = 0, restMs = 0): void {
    if (sampleMs <= this.newestMs) return;
    // Room time has been set back, so what was measured by it is void.
    if (nowMs < this.heardMs - CALM_MS) this.#arrivals.length = this.#waitsMs.length = 0;
    const transitMs = nowMs - sampleMs;
    if (this.#restMs === 0 && Number.isFinite(this.newestMs)) this.#gapMs = sampleMs - this.newestMs;
    this.#holed ||= sampleMs - this.knownMs > HOLE_MS + Math.max(periodMs, this.#periodMs);
    const waitedMs = transitMs + this.#gapMs - Math.max(periodMs, this.#periodMs);
    const last = this.#arrivals.at(-1);
    // Samples that come together count once, so a stall is one late arrival and not dozens.
    if (last && nowMs - last.atMs < 2) last.transitMs = Math.min(last.transitMs, transitMs);
    else {
      this.#arrivals.push({ atMs: nowMs, transitMs, waitedMs });
      this.#waitsMs.splice(this.#waitsUpTo(waitedMs), 0, waitedMs);
    }
    while (this.#arrivals[0]!.atMs < nowMs - WINDOW_MS)
      this.#waitsMs.splice(this.#waitsUpTo(this.#arrivals.shift()!.waitedMs) - 1, 1);
    this.newestMs = sampleMs;
    this.heardMs = nowMs;
    this.#periodMs = periodMs;
    this.#restMs = restMs;
    this.#stale = true;
  }

  /** Brings `transitMs` and `safeMs` up to date. */
  measure(): this {
    if (!this.#stale) return this;
    this.#stale = false;
    const waitsMs = this.#waitsMs;
    this.transitMs = this.#arrivals.reduce((least, { transitMs }) => Math.min(least, transitMs), Infinity);
    // The backlog of an outage can come in several lots, and no buffer should grow to hide it.
    const counted = this.#waitsUpTo(this.transitMs + SKIP_MS);
    const worstMs = waitsMs[counted - 2 - Math.floor(waitsMs.length * LATE_SHARE)] ?? -Infinity;
    this.safeMs = Math.max(worstMs + this.#periodMs, this.transitMs);
    const [from, to] = [Math.floor(waitsMs.length * USUAL_SHARES.from), Math.ceil(waitsMs.length * USUAL_SHARES.to)];
    let sumMs = 0;
    for (let i = from; i < to; i++) sumMs += waitsMs[i]!;
    const usualMs = sumMs / (to - from) + this.#periodMs;
    this.usualMs = clamp(usualMs, this.transitMs, this.safeMs);
    return this;
  }

  /** How many of the waits are no longer than this. */
  #waitsUpTo(limitMs: number): number {
    return this.#waitsMs.findLastIndex((waitedMs) => waitedMs <= limitMs) + 1;
  }

  /** Nothing is known of the source's motion after this. */
  get knownMs(): number {
    return this.newestMs + this.#restMs;
  }

  /** `stepMs` is the time since the last frame; `Infinity` goes straight to the present. */
  advance(nowMs: number, stepMs: number, { bufferMs, predictMs }: Timing): void {
    const targetMs = nowMs - this.transitMs - bufferMs + predictMs;
    const errorMs = targetMs - (this.timeMs + stepMs);
    const skipMs = stepMs === 0 ? STANDSTILL_SKIP_MS : this.#holed ? HOLE_MS : SKIP_MS;
    const direct = bufferMs === 0 || !(Math.abs(errorMs) < skipMs);
    this.#holed = false;
    const excessMs = errorMs - clamp(errorMs, -CALM_MS, CALM_MS);
    const rate = 1 + clamp(errorMs / SETTLE_MS, -CALM_RATE, CALM_RATE) + excessMs / SETTLE_MS;
    const wantedMs = direct ? targetMs : this.timeMs + stepMs * clamp(rate, SLOWEST, FASTEST);
    // With no buffer, whatever has arrived is drawn, however quickly it came.
    const leastMs = bufferMs === 0 ? this.newestMs : this.timeMs;
    this.timeMs = Math.min(Math.max(wantedMs, leastMs), this.knownMs + predictMs);
  }
}

import type { Random } from "../../core/random.ts";
import type { Burst } from "../profile.ts";
import type { Frame, Pass } from "./frame.ts";

/** Bursts: stops frames for a while, then lets them all go in order. Both directions may share one. */
export class BurstHold {
  /** When the open hold ends if no frame ends it sooner. */
  nextMs = Infinity;
  readonly #burst: Burst;
  readonly #random: Random;
  readonly #firstPollMs: number;
  #earliestMs = Infinity;
  #waiting: [Frame, Pass][] = [];

  constructor(burst: Burst, random: Random, nowMs: number) {
    this.#burst = burst;
    this.#random = random;
    this.#firstPollMs = nowMs + random.uniform(0, burst.pollMs ?? 0);
  }

  send(frame: Frame, nowMs: number, pass: Pass): void {
    if (nowMs >= this.#earliestMs) {
      this.release(nowMs);
      return pass(frame, nowMs);
    }
    if (this.#waiting.length === 0) {
      const { holdMs, chance, pollMs = 0 } = this.#burst;
      if (this.#random.uniform() >= chance) return pass(frame, nowMs);
      this.nextMs = this.#earliestMs = nowMs + holdMs;
      // A finer poll than a timer's changes nothing, and dividing by a tiny one would keep the hold open for ever.
      if (pollMs >= 1) this.nextMs = this.#firstPollMs + Math.ceil((this.nextMs - this.#firstPollMs) / pollMs) * pollMs;
    }
    frame.held = true;
    this.#waiting.push([frame, pass]);
  }

  release(nowMs: number): void {
    for (const [frame, pass] of this.discard()) pass(frame, nowMs);
  }

  discard(): [Frame, Pass][] {
    this.nextMs = this.#earliestMs = Infinity;
    return this.#waiting.splice(0);
  }
}

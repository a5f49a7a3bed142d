import type { Pose } from "../../schema/pose.ts";
import { PoseCurve } from "./curve.ts";
import { CHANNELS, poseOf, type PoseSample, zeros } from "./knot.ts";

/** The rates of the old and the new curve are compared over about one frame. */
const COMPARED_MS = 12;
/** Keeping all of the old velocity would carry the pose further the wrong way, for little more smoothness. */
const KEPT_RATE = 0.35;
/** The spring's time constant. It is twice this for a correction of `LARGE_M`, so that a large one is no lurch. */
const SETTLE_MS = 35;
const LARGE_M = 0.3;
const MOST_SLOWED = 3;
/** Someone at rest may creep, in small steps that are far apart. The spring is this slow for those, so that they merge. */
const CREEP_SETTLE_MS = 140;
const CREEP_M = 0.02;

const scratch = zeros();
const later = zeros();

/**
 * Draws a head or a hand along its predicted curve. When a sample changes the curve, the drawn pose keeps its place and
 * much of its velocity, and a damped spring takes it over to the new curve. Only a jump is drawn as a step.
 */
export class PosePredictor {
  readonly #curve = new PoseCurve();
  /** The drawn pose less the curve's, and then the rate of that for each millisecond. */
  readonly #offsets = [...zeros(), ...zeros()];
  #drawnMs = NaN;
  #drawnJumps = -1;
  #resting = false;

  push(sample: PoseSample): void {
    this.#addCurve(1);
    this.#curve.push(sample);
    this.#resting = sample.resting;
    this.#addCurve(-1);
  }

  /** No more samples are coming, so the pose goes back to the newest one. */
  halt(): void {
    this.#addCurve(1);
    this.#curve.halt();
    this.#addCurve(-1);
  }

  /** The curve's pose at a time, moved by the correction that is being drawn. */
  at(timeMs: number): Pose {
    if (this.#curve.at(timeMs, scratch) === this.#drawnJumps)
      for (let i = 0; i < CHANNELS; i++) scratch[i]! += this.#offsets[i]!;
    return poseOf(scratch);
  }

  /** The pose to draw for a time, `stepMs` after the last was drawn. `Infinity` goes straight to the curve. */
  draw(timeMs: number, stepMs: number): Pose {
    const offsets = this.#offsets;
    const jumps = this.#curve.at(timeMs, scratch);
    if (jumps !== this.#drawnJumps || stepMs === Infinity) offsets.fill(0);
    else {
      const sizeM = Math.sqrt(offsets[0]! ** 2 + offsets[1]! ** 2 + offsets[2]! ** 2);
      const creeps = this.#resting && sizeM < CREEP_M;
      const settleMs = creeps ? CREEP_SETTLE_MS : SETTLE_MS * Math.min(MOST_SLOWED, 1 + sizeM / LARGE_M);
      // This is the exact step of a spring with a damping ratio of 0.7, so that it is the same at any frame rate.
      const angle = stepMs / settleMs;
      const decay = Math.exp(-angle);
      const cos = decay * Math.cos(angle);
      const sin = decay * Math.sin(angle);
      for (let i = 0; i < CHANNELS; i++) {
        const offset = offsets[i]!;
        const rate = offsets[CHANNELS + i]!;
        offsets[i] = offset * (cos + sin) + rate * settleMs * sin;
        offsets[CHANNELS + i] = rate * (cos - sin) - (2 * offset * sin) / settleMs;
        scratch[i]! += offsets[i]!;
      }
    }
    this.#drawnMs = timeMs;
    this.#drawnJumps = jumps;
    return poseOf(scratch);
  }

  /** Adds the curve at the drawn moment to the offsets, or with -1 takes it from them. */
  #addCurve(sign: 1 | -1): void {
    if (Number.isNaN(this.#drawnMs)) return;
    const jumps = this.#curve.at(this.#drawnMs, scratch);
    const joined = this.#curve.at(this.#drawnMs + COMPARED_MS, later) === jumps;
    for (let i = 0; i < CHANNELS; i++) {
      this.#offsets[i]! += sign * scratch[i]!;
      if (joined) this.#offsets[CHANNELS + i]! += (KEPT_RATE * sign * (later[i]! - scratch[i]!)) / COMPARED_MS;
    }
  }
}

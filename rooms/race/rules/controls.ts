import { type Controls, type ControlsSample, STEPS_PER_SAMPLE } from "../state.ts";
import { IDLE, stepAt } from "./car.ts";

/** Eight seconds: longer than any hold and any prediction together. */
const KEPT = 512;
/** A driver who is silent for longer has let go. */
const SILENT_STEPS = 90;
/** Four seconds. Controls that are dated further ahead are ignored. */
const MOST_LEAD_STEPS = 240;

/** One driver's controls, step by step. What is set for a step is final, so every party drives the car alike. */
export class ControlLog {
  /** The last step that has been set. */
  lastStep = -Infinity;
  readonly #steps = Array<Controls>(KEPT).fill(IDLE);

  /** Sets every step after the last, up to and including `step`. */
  set(step: number, controls: Controls): void {
    for (let n = Math.max(this.lastStep + 1, step - KEPT + 1, 0); n <= step; n++) this.#steps[n % KEPT] = controls;
    this.lastStep = Math.max(this.lastStep, step);
  }

  /** After the last step that has been set, its controls go on for a while. */
  at(step: number): Controls {
    if (step > this.lastStep + SILENT_STEPS) return IDLE;
    return this.#steps[Math.min(step, this.lastStep) % KEPT] ?? IDLE;
  }

  /** The last steps, as a sample to send at a room time. */
  sample(timeMs: number): ControlsSample {
    const firstStep = this.lastStep - STEPS_PER_SAMPLE + 1;
    const recent = Array.from({ length: STEPS_PER_SAMPLE }, (_, i) => this.at(firstStep + i));
    return { leadSteps: this.lastStep - stepAt(timeMs), recent };
  }

  receive(timeMs: number, { leadSteps, recent }: ControlsSample): void {
    if (leadSteps > MOST_LEAD_STEPS) return;
    const firstStep = stepAt(timeMs) + leadSteps - STEPS_PER_SAMPLE + 1;
    recent.forEach((controls, i) => this.set(firstStep + i, controls));
  }
}

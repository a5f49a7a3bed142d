import type { Frame, Pass } from "./frame.ts";
import type { IsLost } from "./loss.ts";

/** A redundant protocol with nothing new to say repeats itself after this long. */
const REPEAT_MS = 150;

/** Reliable frames that wait for the next chance to go: those of an outage, and those that a redundant protocol lost. */
export class Stall {
  /** When the waiting frames are tried again. */
  nextMs = Infinity;
  readonly #pass: Pass;
  readonly #waiting: Frame[] = [];

  constructor(pass: Pass) {
    this.#pass = pass;
  }

  get oldest(): Frame | undefined {
    return this.#waiting[0];
  }

  /** A frame that is not `lost` takes all that wait with it. */
  send(frame: Frame, nowMs: number): void {
    if (frame.lost) {
      this.park(frame);
      this.nextMs = nowMs + REPEAT_MS;
      return;
    }
    if (this.#waiting.length > 0) this.release(nowMs);
    this.#pass(frame, nowMs);
  }

  /** Keeps a frame with no plan to send it, as in an outage. */
  park(frame: Frame): void {
    frame.held = true;
    this.#waiting.push(frame);
  }

  retry(nowMs: number, isLost: IsLost): void {
    if (isLost(nowMs)) this.nextMs = nowMs + REPEAT_MS;
    else this.release(nowMs);
  }

  release(nowMs: number): void {
    for (const frame of this.discard()) this.#pass(frame, nowMs);
  }

  discard(): Frame[] {
    this.nextMs = Infinity;
    return this.#waiting.splice(0);
  }
}

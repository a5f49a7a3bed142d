import type { Frame } from "./frame.ts";

/** The figures of one direction. Counts run from the join, and delays from the last `set` or `clear`. */
export interface PathStats {
  /** Frames given to the link, with any duplicates that it made. */
  frames: number;
  bytes: number;
  /** Frames that arrived after a burst, a stall or an outage had stopped them. */
  held: number;
  /** Frames whose first try was lost. The reliable ones arrived later. */
  lost: number;
  /** The lost frames that never arrived, all of them datagrams. */
  dropped: number;
  /** Frames on their way now. */
  queued: number;
  queuedBytes: number;
  maxQueued: number;
  /** The delay achieved, by the clock. */
  meanDelayMs: number;
  maxDelayMs: number;
}

/** Keeps the figures of one direction. Its fields are flat since every frame touches them. */
export class Tally {
  queued = 0;
  queuedBytes = 0;
  #frames = 0;
  #bytes = 0;
  #maxQueued = 0;
  #timed = 0;
  #timedSinceMs = 0;
  #sumDelayMs = 0;
  #maxDelayMs = 0;
  #held = 0;
  #lost = 0;
  #dropped = 0;

  get stats(): PathStats {
    return {
      frames: this.#frames,
      bytes: this.#bytes,
      held: this.#held,
      lost: this.#lost,
      dropped: this.#dropped,
      queued: this.queued,
      queuedBytes: this.queuedBytes,
      maxQueued: this.#maxQueued,
      meanDelayMs: this.#timed && this.#sumDelayMs / this.#timed,
      maxDelayMs: this.#maxDelayMs,
    };
  }

  counted(bytes: number): void {
    if (bytes > 0) this.#frames++;
    this.#bytes += bytes;
  }

  entered({ bytes }: Frame): void {
    this.counted(bytes);
    this.queuedBytes += bytes;
    if (++this.queued > this.#maxQueued) this.#maxQueued = this.queued;
  }

  arrived(frame: Frame, nowMs: number): void {
    this.#left(frame);
    if (frame.held) this.#held++;
    if (frame.lost) this.#lost++;
    if (frame.sentMs < this.#timedSinceMs) return;
    const delayMs = nowMs - frame.sentMs;
    this.#timed++;
    this.#sumDelayMs += delayMs;
    if (delayMs > this.#maxDelayMs) this.#maxDelayMs = delayMs;
  }

  dropped(frame: Frame): void {
    this.#left(frame);
    this.#lost++;
    this.#dropped++;
  }

  restartDelays(nowMs: number): void {
    this.#timedSinceMs = nowMs;
    this.#timed = this.#sumDelayMs = this.#maxDelayMs = 0;
  }

  #left({ bytes }: Frame): void {
    this.queued--;
    this.queuedBytes -= bytes;
  }
}

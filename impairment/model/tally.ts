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
  /** The mean delay that frames really had, as the clock measured it. */
  meanDelayMs: number;
  maxDelayMs: number;
  /** The sum of the delays of all frames that have arrived. Like the counts, it runs from the join. */
  totalDelayMs: number;
}

const CARRY_US = 2 ** 29;

/**
 * Keeps the figures of one direction. Those that every frame touches are small integers, which V8 keeps in
 * the object itself.
 */
export class Tally {
  queued = 0;
  queuedBytes = 0;
  #frames = 0;
  #bytes = 0;
  #maxQueued = 0;
  #timed = 0;
  /** Counts the restarts of the delay figures. */
  #era = 0;
  #maxDelayUs = 0;
  /** The sum of the delays is this plus `#carriedUs`. */
  #sumDelayUs = 0;
  #held = 0;
  #lost = 0;
  #dropped = 0;
  #carriedUs = 0;
  /** The sum of the delays of frames that were sent before the last restart. */
  #earlierUs = 0;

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
      meanDelayMs: this.#timed && (this.#carriedUs + this.#sumDelayUs) / this.#timed / 1000,
      maxDelayMs: this.#maxDelayUs / 1000,
      totalDelayMs: (this.#earlierUs + this.#carriedUs + this.#sumDelayUs) / 1000,
    };
  }

  counted(bytes: number): void {
    if (bytes > 0) this.#frames++;
    this.#bytes += bytes;
  }

  entered(frame: Frame): void {
    const { bytes } = frame;
    frame.era = this.#era;
    this.counted(bytes);
    this.queuedBytes += bytes;
    if (++this.queued > this.#maxQueued) this.#maxQueued = this.queued;
  }

  arrived(frame: Frame, nowMs: number): void {
    this.#left(frame);
    if (frame.held) this.#held++;
    if (frame.lost) this.#lost++;
    const delayUs = Math.round(1000 * (nowMs - frame.sentMs));
    if (frame.era !== this.#era) return void (this.#earlierUs += delayUs);
    this.#timed++;
    if (delayUs > this.#maxDelayUs) this.#maxDelayUs = delayUs;
    if ((this.#sumDelayUs += delayUs) < CARRY_US) return;
    this.#carriedUs += this.#sumDelayUs;
    this.#sumDelayUs = 0;
  }

  dropped(frame: Frame): void {
    this.#left(frame);
    this.#lost++;
    this.#dropped++;
  }

  restartDelays(): void {
    this.#era++;
    this.#earlierUs += this.#carriedUs + this.#sumDelayUs;
    this.#timed = this.#sumDelayUs = this.#carriedUs = this.#maxDelayUs = 0;
  }

  #left({ bytes }: Frame): void {
    this.queued--;
    this.queuedBytes -= bytes;
  }
}

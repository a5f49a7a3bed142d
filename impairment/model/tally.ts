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

/** Keeps the figures of one direction. */
export class Tally {
  queued = 0;
  queuedBytes = 0;
  readonly #counts = { frames: 0, bytes: 0, held: 0, lost: 0, dropped: 0, maxQueued: 0 };
  #delays = { sinceMs: 0, count: 0, sumMs: 0, maxMs: 0 };

  get stats(): PathStats {
    const { count, sumMs, maxMs } = this.#delays;
    const { queued, queuedBytes } = this;
    return { ...this.#counts, queued, queuedBytes, meanDelayMs: count && sumMs / count, maxDelayMs: maxMs };
  }

  counted(bytes: number): void {
    if (bytes > 0) this.#counts.frames++;
    this.#counts.bytes += bytes;
  }

  entered({ data }: Frame): void {
    this.counted(data.length);
    this.queuedBytes += data.length;
    this.#counts.maxQueued = Math.max(this.#counts.maxQueued, ++this.queued);
  }

  arrived(frame: Frame, nowMs: number): void {
    this.#left(frame);
    if (frame.held) this.#counts.held++;
    if (frame.lost) this.#counts.lost++;
    const delays = this.#delays;
    if (frame.sentMs < delays.sinceMs) return;
    delays.count++;
    delays.sumMs += nowMs - frame.sentMs;
    delays.maxMs = Math.max(delays.maxMs, nowMs - frame.sentMs);
  }

  dropped(frame: Frame): void {
    this.#left(frame);
    this.#counts.lost++;
    this.#counts.dropped++;
  }

  emptied(): void {
    this.queued = this.queuedBytes = 0;
  }

  restartDelays(nowMs: number): void {
    this.#delays = { sinceMs: nowMs, count: 0, sumMs: 0, maxMs: 0 };
  }

  #left({ data }: Frame): void {
    this.queued--;
    this.queuedBytes -= data.length;
  }
}

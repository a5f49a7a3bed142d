import type { Frame, Pass } from "./frame.ts";
import type { IsLost } from "./loss.ts";

/** Linux's least retransmission time-out, and where its doubling is taken to stop. */
const TIMEOUT_MS = 200;
const LONGEST_TIMEOUT_MS = 1600;
/** A redundant protocol with nothing new to say repeats itself after this long. */
const REPEAT_MS = 150;

export interface Recovery {
  isLost: IsLost;
  redundant: boolean;
  roundTripMs: number;
}

/** Loss on a reliable stream: a lost frame, and all behind it, wait until it has been sent again. */
export class Stall {
  /** When the first waiting frame is tried again. */
  nextMs = Infinity;
  readonly #pass: Pass;
  #waiting: Frame[] = [];
  /** The time-out that `nextMs` ends, or 0 if it is a fast retry. */
  #timeoutMs = 0;
  #retried = false;
  /** Whether the last thing to be sent was a fast retry, which was lost too. */
  #lostAgain = false;

  constructor(pass: Pass) {
    this.#pass = pass;
  }

  get oldest(): Frame | undefined {
    return this.#waiting[0];
  }

  /** `frame.lost` says whether its first try failed. */
  send(frame: Frame, nowMs: number, recovery: Recovery): void {
    if (!frame.lost && (recovery.redundant || this.#waiting.length === 0)) {
      if (this.#waiting.length > 0) this.release(nowMs);
      return this.#pass(frame, nowMs);
    }
    this.park(frame, nowMs);
    const lostAgain = this.#lostAgain;
    this.#lostAgain = false;
    if (recovery.redundant) this.nextMs = nowMs + REPEAT_MS;
    else if (lostAgain && !frame.lost && nowMs + recovery.roundTripMs < this.nextMs) {
      // The acknowledgement of the next frame shows the loss of a retry, as it does that of a first try.
      [this.nextMs, this.#timeoutMs] = [nowMs + recovery.roundTripMs, 0];
    } else if (this.#waiting.length === 1 || (this.#waiting.length === 2 && !this.#retried)) this.#plan(recovery);
  }

  /** Keeps a frame with no plan to send it, as in an outage. */
  park(frame: Frame, nowMs: number): void {
    frame.atMs = nowMs;
    frame.held = true;
    this.#waiting.push(frame);
  }

  retry(nowMs: number, recovery: Recovery): void {
    const { isLost, redundant, roundTripMs } = recovery;
    if (isLost(nowMs)) {
      this.#lostAgain = !this.#retried && this.#timeoutMs === 0;
      this.#retried = true;
      this.#timeoutMs = Math.max(roundTripMs + TIMEOUT_MS, Math.min(2 * this.#timeoutMs, LONGEST_TIMEOUT_MS));
      this.nextMs = nowMs + (redundant ? REPEAT_MS : this.#timeoutMs);
      return;
    }
    // The sender cannot yet know of what was lost in the last round trip, so that starts a stall of its own.
    const unknown = (frame: Frame, i: number): boolean => i > 0 && frame.lost && frame.atMs > nowMs - roundTripMs;
    const first = redundant ? -1 : this.#waiting.findIndex(unknown);
    const rest = first < 0 ? [] : this.#waiting.splice(first);
    this.release(nowMs);
    this.#waiting = rest;
    this.#plan(recovery);
  }

  release(nowMs: number): void {
    for (const frame of this.discard()) this.#pass(frame, nowMs);
  }

  discard(): Frame[] {
    this.nextMs = Infinity;
    this.#retried = this.#lostAgain = false;
    return this.#waiting.splice(0);
  }

  /** TCP learns of a loss from the next frame's acknowledgement, or else from its time-out. */
  #plan({ roundTripMs }: Recovery): void {
    const [lost, next] = this.#waiting;
    if (!lost) return;
    const noticeMs = next && !next.lost ? Math.max(next.atMs - lost.atMs, roundTripMs / 4) : Infinity;
    this.#timeoutMs = noticeMs < TIMEOUT_MS ? 0 : roundTripMs + TIMEOUT_MS;
    this.nextMs = lost.atMs + roundTripMs + Math.min(noticeMs, TIMEOUT_MS);
  }
}

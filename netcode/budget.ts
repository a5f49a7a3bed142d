/** No link is given more than this for bodies and all else together, which is well within the server's limit on a client. */
const MOST_BYTES_PER_S = 80_000;
/** The sender aims to keep no more than this waiting in the link's queue. It must exceed a bad link's jitter. */
const QUEUE_MS = 300;
/** What may be on its way before the link has been measured, and however slow it proves to be. */
const FIRST_WINDOW_BYTES = 6000;
const LEAST_WINDOW_BYTES = 1500;
/** What is not spent is kept for this long, so that a few acts can go at once. */
const BURST_S = 0.15;
/** The quickest trip is that of the last one or two spans of this length, so a route that has grown longer is noticed. */
const QUICKEST_SPAN_MS = 30_000;
const MARK_MS = 50;
/** An end that acknowledges nothing must not fill memory. */
const MOST_MARKS = 256;

/** A frame that is being timed. */
interface Mark {
  frame: number;
  sentMs: number;
  /** All that had been sent, and all that had not been acknowledged, up to the end of it. */
  sentBytes: number;
  unansweredBytes: number;
  /** When the last answer before it came. Those bytes have been delivered since then. */
  sinceMs: number;
  /** Whether there was more to send than the budget allowed. */
  short: boolean;
}

/**
 * How much one direction of a link can take. As in FAST TCP (Wei et al. 2006), each acknowledged frame shows the rate at
 * which the link delivers, and the window is what that rate carries in the quickest round trip and a short queue.
 */
export class Budget {
  /** The sender sets this while it holds something back. */
  short = false;
  #windowBytes = FIRST_WINDOW_BYTES;
  #sentBytes = 0;
  #answeredBytes = 0;
  #answeredMs: number | undefined;
  /** The pacer lets `#sentBytes` rise to this. */
  #pacedBytes = 0;
  #pacedMs = -Infinity;
  #quickest = { ms: Infinity, beforeMs: Infinity, sinceMs: 0 };
  readonly #marks: Mark[] = [];

  /** Counts anything that is sent, whether or not it could have waited. */
  spend(bytes: number): void {
    this.#sentBytes += bytes;
  }

  /** The bytes that may be sent now. It is negative when the link is overdrawn. */
  spareBytes(nowMs: number): number {
    const bytesPerS = Math.min(MOST_BYTES_PER_S, (1000 * this.#windowBytes) / Math.max(1, this.#quickestMs));
    const earned = (bytesPerS * Math.max(0, nowMs - this.#pacedMs)) / 1000;
    this.#pacedBytes = Math.min(this.#pacedBytes + earned, this.#sentBytes + bytesPerS * BURST_S);
    this.#pacedMs = nowMs;
    return Math.min(this.#pacedBytes, this.#answeredBytes + this.#windowBytes) - this.#sentBytes;
  }

  /** Notes that the frame of this number has just been sent. */
  sent(frame: number, nowMs: number): void {
    const marks = this.#marks;
    if (marks.length > 0 && Math.abs(nowMs - marks.at(-1)!.sentMs) < MARK_MS) return;
    if (marks.length === MOST_MARKS) marks.pop();
    const sentBytes = this.#sentBytes;
    const sinceMs = (this.#answeredMs ??= nowMs);
    marks.push({
      frame,
      sentMs: nowMs,
      sinceMs,
      sentBytes,
      unansweredBytes: sentBytes - this.#answeredBytes,
      short: this.short,
    });
  }

  /** Notes that the other end has the frame of this number. */
  answered(frame: number, nowMs: number): void {
    let mark: Mark | undefined;
    while (this.#marks.length > 0 && this.#marks[0]!.frame <= frame) mark = this.#marks.shift();
    if (!mark) return;
    this.#answeredBytes = mark.sentBytes;
    this.#answeredMs = nowMs;
    const tripMs = Math.max(1, nowMs - mark.sentMs);
    const { ms, sinceMs } = this.#quickest;
    if (nowMs - sinceMs > QUICKEST_SPAN_MS) this.#quickest = { ms: tripMs, beforeMs: ms, sinceMs: nowMs };
    else this.#quickest.ms = Math.min(ms, tripMs);
    const aimMs = this.#quickestMs + QUEUE_MS;
    const bytesPerMs = mark.unansweredBytes / Math.max(tripMs, nowMs - mark.sinceMs);
    const fitting = Math.min(bytesPerMs, MOST_BYTES_PER_S / 1000) * aimMs;
    // A link that was given little to carry has not shown that it cannot carry more.
    if (tripMs <= aimMs) this.#windowBytes = Math.max(this.#windowBytes, fitting);
    else if (mark.short && fitting < this.#windowBytes)
      this.#windowBytes = Math.max(LEAST_WINDOW_BYTES, (this.#windowBytes + fitting) / 2);
  }

  get #quickestMs(): number {
    const quickestMs = Math.min(this.#quickest.ms, this.#quickest.beforeMs);
    return quickestMs === Infinity ? 0 : quickestMs;
  }
}

/** How fast the two clocks may drift apart: 5 ms in a second. */
const DRIFT = 0.005;
/** A frame that seems later than this has had its clock stopped, as in a sleep. */
const LATEST_MS = 50;

/**
 * Puts a session's frame times on the page's clock. They are as even as the display, which `performance.now()` in a
 * callback is not. But WebKit and Gecko count them from the session's start, and Chromium from its first frame's arrival.
 */
export class FrameClock {
  /** What is added to a frame's time. It comes from the frame that was least late, since none can be early. */
  offsetMs = Infinity;
  #lastMs = -Infinity;

  /** `nowMs` is the page's time as the frame is handled. The result never goes back, and never passes `nowMs`. */
  local(frameMs: number, nowMs: number): number {
    const seenMs = nowMs - frameMs;
    const keptMs = this.offsetMs + DRIFT * (nowMs - this.#lastMs);
    this.offsetMs = keptMs < seenMs && seenMs - keptMs <= LATEST_MS ? keptMs : seenMs;
    return (this.#lastMs = Math.max(this.#lastMs, Math.min(nowMs, frameMs + this.offsetMs)));
  }
}

/** The highest of a device's frame rates that is at most `wantedHz`, or else its lowest. */
export function rateFor(supportedHz: readonly number[], wantedHz: number): number | undefined {
  const rising = [...supportedHz].sort((a, b) => a - b);
  return rising.findLast((hz) => Math.round(hz) <= wantedHz) ?? rising[0];
}

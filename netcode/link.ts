/** An end whose next message is overdue by this long, plus a little for a slow link, is silent. */
export const SILENT_MS = 1000;
/** An end that has not been heard for this long is given up on. */
export const GONE_MS = 10_000;
/** No link makes anyone else wait for longer, however slow or unsteady it says that it is. */
export const LONGEST_WAIT_MS = 5000;

/** Sending a lost packet again takes a round trip, so a link may be quiet for that much longer, up to this. */
const RESEND_MS = 500;
/** Two frames, a tick and a busy process can delay a message by this much on the steadiest of links. */
const TOLERANCE_MS = 80;
/** A stall is half forgotten after this long. */
const HALF_LIFE_MS = 15_000;
const KEPT_TRIPS = 9;

/** The value that `share` of `values` lie below. Of two middle values it is the larger. */
export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]!;

/**
 * What one end of a link has measured of it: round trip, jitter, recent stalls and silence. The server keeps one for
 * each player, and a client one for the server. All times are on one clock of the end that measures.
 */
export class LinkEstimate {
  /** The median of the last three round trips, so it follows a change of link but not one spike. */
  rttMs = 0;
  /** The interquartile range of recent round trips. */
  jitterMs = 0;
  /** When the other end was last heard, moved on by any time since then in which this end was not listening. */
  heardMs = -Infinity;
  /** When the last round trip began. @internal */
  tripStartMs = -Infinity;
  #tripsMs: number[] = [];
  /** The longest recent gap between messages, as of `heardMs`. */
  #gapMs = 0;
  #excusedAtMs = -Infinity;

  /** `periodMs` is how long the other end waits between messages, if that is long enough to matter. */
  constructor(public periodMs = 0) {}

  get everHeard(): boolean {
    return this.heardMs !== -Infinity;
  }

  /** Notes one of the other end's regular messages. */
  hear(nowMs: number): void {
    this.#gapMs = this.stallMs(nowMs);
    this.heardMs = nowMs;
  }

  /** Notes a round trip that ended at `nowMs`. */
  timeTrip(tripMs: number, nowMs: number): void {
    this.tripStartMs = nowMs - tripMs;
    // A trip that spans this end's own stall can show that the link is quick, but not that it is slow.
    if (nowMs - tripMs < this.#excusedAtMs && tripMs > this.rttMs && this.#tripsMs.length > 0) return;
    const trips = (this.#tripsMs = [...this.#tripsMs.slice(1 - KEPT_TRIPS), tripMs]);
    this.rttMs = quantile(trips.slice(-3), 0.5);
    this.jitterMs = quantile(trips, 0.75) - quantile(trips, 0.25);
  }

  /** This end did not listen for the `stalledMs` up to `nowMs`, which is no fault of the link. */
  excuse(stalledMs: number, nowMs: number): void {
    this.heardMs = Math.min(nowMs, this.heardMs + stalledMs);
    this.#excusedAtMs = nowMs;
  }

  /** For how long this end has listened and heard nothing. It is `Infinity` until the first message. */
  silenceMs(nowMs: number): number {
    return nowMs - this.heardMs;
  }

  silent(nowMs: number): boolean {
    return this.silenceMs(nowMs) > this.periodMs + SILENT_MS + Math.min(this.rttMs, RESEND_MS);
  }

  /** The longest recent gap between messages, beyond `periodMs`. A gap that is still open counts. */
  stallMs(nowMs: number): number {
    if (!this.everHeard) return 0;
    const silenceMs = Math.max(0, this.silenceMs(nowMs));
    const rememberedMs = this.#gapMs * 0.5 ** (silenceMs / HALF_LIFE_MS);
    return Math.min(LONGEST_WAIT_MS, Math.max(silenceMs - this.periodMs, rememberedMs));
  }

  /** How much later than usual an honest message may be. */
  slackMs(nowMs: number): number {
    return TOLERANCE_MS + Math.max(this.jitterMs, this.stallMs(nowMs));
  }
}

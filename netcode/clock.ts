import { clamp } from "../schema/vector.ts";
import { LinkEstimate, quantile } from "./link.ts";

const KEPT = 30;
/** The clock is slewed by at most this share of real time, so that motion does not show them. */
const SLEW = 0.02;
/** Neither drift nor a timer's coarseness explains an error this large, so one of the two clocks has stepped. */
const STEP_MS = 40;
/** The usual time each way is the median of this many trips, of which two may have been under way in a step. */
const USUAL_TRIPS = 5;
/** A local clock that gains this much on the time of day, between two trips, has leapt. */
const LEAP_MS = 200;

/** Each way is timed from one clock to the other, so the clocks' offset is added to `upMs` and taken from `downMs`. */
interface Trip {
  upMs: number;
  downMs: number;
}

const rttOf = ({ upMs, downMs }: Trip): number => upMs + downMs;
const offsetOf = ({ upMs, downMs }: Trip): number => (upMs - downMs) / 2;

/**
 * Estimates room time from round trips, trusting the quickest recent one. Like any clock, it is wrong by half the
 * difference between the two directions of a link. It follows drift gradually, and a step of either clock at once.
 */
export class ClockSync {
  #trips: Trip[] = [];
  #offsetMs = 0;
  #targetMs = 0;
  #readAtMs = 0;
  /** How far the local clock was ahead of the time of day at the last trip. */
  #leadMs = Infinity;

  /** Every trip is also given to `link`. `dayMs` gives the time of day, against which leaps of the local clock show. */
  constructor(
    readonly link = new LinkEstimate(),
    readonly dayMs?: () => number,
  ) {}

  get synced(): boolean {
    return this.#trips.length > 0;
  }

  get rttMs(): number {
    return this.link.rttMs;
  }

  /** `sentMs` and `receivedMs` are local times, and `roomMs` is the server's answer. */
  sample(sentMs: number, roomMs: number, receivedMs: number): void {
    const trip = { upMs: roomMs - sentMs, downMs: receivedMs - roomMs };
    this.roomMs(receivedMs);
    if (this.dayMs) this.#leadMs = receivedMs - this.dayMs();
    if (!this.synced || this.#showsStep(trip)) {
      this.#trips = [];
      this.#offsetMs = offsetOf(trip);
    }
    this.link.timeTrip(Math.max(0, rttOf(trip)), receivedMs);
    this.#trips = [...this.#trips.slice(1 - KEPT), trip];
    this.#targetMs = offsetOf(this.#trips.reduce((best, other) => (rttOf(other) <= rttOf(best) ? other : best)));
  }

  roomMs(localMs: number): number {
    const passedMs = localMs - this.#readAtMs;
    if (passedMs > 0) {
      if (this.dayMs) this.#undoLeap(localMs - this.dayMs() - this.#leadMs);
      this.#offsetMs += clamp(this.#targetMs - this.#offsetMs, -passedMs * SLEW, passedMs * SLEW);
      this.#readAtMs = localMs;
    }
    return localMs + this.#offsetMs;
  }

  /** A room time that ran ahead would get into samples, so a leap is undone before any trip can confirm it. */
  #undoLeap(leapMs: number): void {
    if (leapMs < LEAP_MS) return;
    this.#leadMs += leapMs;
    this.#offsetMs -= leapMs;
    this.#targetMs -= leapMs;
    this.#trips = this.#trips.map(({ upMs, downMs }) => ({ upMs: upMs - leapMs, downMs: downMs + leapMs }));
  }

  #showsStep({ upMs, downMs }: Trip): boolean {
    // By the present estimate, a message would have arrived before it was sent.
    if (Math.min(upMs - this.#targetMs, downMs + this.#targetMs) < -STEP_MS) return true;
    if (this.#trips.length < USUAL_TRIPS) return false;
    // A slow link hides a step from that test. The step still adds to one direction what it takes from the other.
    const recent = this.#trips.slice(-USUAL_TRIPS);
    const usual = (way: keyof Trip): number =>
      quantile(
        recent.map((trip) => trip[way]),
        0.5,
      );
    const changesMs = [upMs - usual("upMs"), downMs - usual("downMs")];
    const leastMs = STEP_MS + 2 * this.link.jitterMs;
    return Math.min(...changesMs) < -leastMs && Math.max(...changesMs) > leastMs;
  }
}

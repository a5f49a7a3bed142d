import { clamp } from "../schema/vector.ts";

const KEPT = 30;
/** Corrections come at this share of real time, so room time never jumps or runs backwards. */
const SLEW = 0.02;
/** An error this large is no drift: the device slept. */
const STEP_MS = 2000;

/**
 * Estimates room time from round trips, trusting the quickest recent one. Like any clock, it is wrong by half the
 * difference between the two directions of a link.
 */
export class ClockSync {
  #trips: { rttMs: number; offsetMs: number }[] = [];
  #offsetMs = 0;
  #targetMs = 0;
  #slewedAtMs = 0;

  get synced(): boolean {
    return this.#trips.length > 0;
  }

  /** The latest round trip. */
  get rttMs(): number {
    return this.#trips.at(-1)?.rttMs ?? 0;
  }

  /** The quicker of the last two round trips: it follows a change of link, but not one spike. */
  get steadyRttMs(): number {
    return Math.min(this.rttMs, this.#trips.at(-2)?.rttMs ?? Infinity);
  }

  /** `sentMs` and `receivedMs` are local times, and `roomMs` is the server's answer. */
  sample(sentMs: number, roomMs: number, receivedMs: number): void {
    const trip = { rttMs: receivedMs - sentMs, offsetMs: roomMs - (sentMs + receivedMs) / 2 };
    if (!this.synced || Math.abs(trip.offsetMs - this.#offsetMs) > STEP_MS + trip.rttMs) {
      this.#trips = [];
      this.#offsetMs = trip.offsetMs;
      this.#slewedAtMs = receivedMs;
    }
    this.#trips = [...this.#trips.slice(1 - KEPT), trip];
    this.#targetMs = this.#trips.reduce((best, other) => (other.rttMs <= best.rttMs ? other : best)).offsetMs;
  }

  roomMs(localMs: number): number {
    if (localMs > this.#slewedAtMs) {
      const mostMs = (localMs - this.#slewedAtMs) * SLEW;
      this.#offsetMs += clamp(this.#targetMs - this.#offsetMs, -mostMs, mostMs);
      this.#slewedAtMs = localMs;
    }
    return localMs + this.#offsetMs;
  }
}

import { FRAME_MS } from "../../../api/bots.ts";
import type { Timed } from "../../../api/schema.ts";
import { SERVO_S } from "../rules/car.ts";

/** The delays that a driver can tell apart, a frame from each other, up to two thirds of a second. */
const DELAYS = 48;
/** At each look at the car, this share of the earlier looks is forgotten. A driver looks about eight times a second. */
const FADING = 0.05;
/** Frames from longer ago are of no use to any reaction time and delay. */
const KEPT = 2 * DELAYS;

/** A driver's sense of how late the car answers. Nobody tells them: they compare what they did with what the car does. */
export class Feel {
  /** The delay that the driver has got used to so far. */
  delayMs = 0;
  /** For each frame, where the front wheels would be if they answered at once. */
  readonly #expected: Timed<number>[] = [];
  /** For each delay, how badly it explains what has been seen. */
  readonly #misfits = Array<number>(DELAYS).fill(0);

  /** The stick is here in a frame. */
  steer(nowMs: number, steer: number): void {
    const wheel = this.#expected.at(-1)?.value ?? 0;
    const value = wheel + ((steer - wheel) * FRAME_MS) / 1000 / SERVO_S;
    if (this.#expected.push({ timeMs: nowMs, value }) > KEPT) this.#expected.shift();
  }

  /** The front wheels were drawn like this in an earlier frame. */
  see(seenMs: number, wheel: number): void {
    const misfits = this.#misfits;
    const last = this.#expected.findLastIndex(({ timeMs }) => timeMs < seenMs);
    for (let frames = 0; frames < DELAYS; frames++)
      misfits[frames] = misfits[frames]! * (1 - FADING) + (wheel - (this.#expected[last - frames]?.value ?? 0)) ** 2;
    this.delayMs += (misfits.indexOf(Math.min(...misfits)) * FRAME_MS - this.delayMs) * 2 * FADING;
  }
}

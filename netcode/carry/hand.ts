import { type Hold, holdTrack } from "../../schema/carry.ts";
import { clamp } from "../../schema/vector.ts";
import { History } from "../history.ts";
import { GUESSING_MS, STALL_MS } from "./coupling.ts";

/** A late sample is half forgotten after this long. */
const HALF_LIFE_MS = 4000;

/** What the server has of one player's hand. */
export class HandStream {
  readonly history = new History(holdTrack.blend);
  /** When the last sample came. */
  heardMs = 0;
  /** One way. A link that stalls counts as a steady one that is slower by half of its recent stalls. */
  delayMs = 0;
  #lateMs = 0;

  constructor(readonly seat: number) {}

  hear(hold: Hold, timeMs: number, nowMs: number, rttMs: number): void {
    this.history.push(timeMs, hold);
    const rememberedMs = this.#lateMs * 0.5 ** (Math.max(0, nowMs - this.heardMs) / HALF_LIFE_MS);
    this.#lateMs = clamp(nowMs - timeMs - rttMs / 2, rememberedMs, GUESSING_MS);
    this.delayMs = (rttMs + this.#lateMs) / 2;
    // Samples that are dated long ago count as silence, or they could hold the body's clock still for ever.
    this.heardMs = Math.min(nowMs, this.history.newest!.timeMs + rttMs + STALL_MS);
  }
}

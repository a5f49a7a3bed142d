import { type Hold, holdTrack } from "../../schema/carry.ts";
import { History } from "../history.ts";
import type { LinkEstimate } from "../link.ts";
import { GUESSING_MS, STALL_MS } from "./coupling.ts";

/** What the server has of one player's hand. */
export class HandStream {
  readonly history = new History(holdTrack.blend);
  /** When the last sample came. */
  heardMs = 0;
  /** The link's one-way delay. A link that stalls counts as a steady one that is slower by half of its recent stalls. */
  delayMs = 0;

  constructor(readonly seat: number) {}

  hear(hold: Hold, timeMs: number, nowMs: number, link: LinkEstimate): void {
    this.history.push(timeMs, hold);
    const { rttMs } = link;
    this.delayMs = (rttMs + Math.min(link.stallMs(nowMs), GUESSING_MS)) / 2;
    // Samples that are dated long ago count as silence, or they could hold the body's clock still for ever.
    // They do not set `heardMs` back, since the server's own stall leaves such samples queued.
    this.heardMs = Math.max(this.heardMs, Math.min(nowMs, this.history.newest!.timeMs + rttMs + STALL_MS));
  }
}

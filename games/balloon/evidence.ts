import { length, nearestOnSegment, type Vec3, ZERO } from "../../schema/vector.ts";
import { type Balloon, burstReach, toBall } from "./dent.ts";

/** Nobody bursts two balloons in less time. */
export const QUICKEST_MS = 120;
/** The server sees fewer poses than the player's screen did, so it asks for this share of the push. */
const SEEN_SHARE = 0.6;

/** When a tip that came from outside first went deep enough to burst a balloon, after the burst at `lastMs`. */
export function burstAtMs(balloon: Balloon, tips: { timeMs: number; tip: Vec3 }[], lastMs: number): number | undefined {
  const reach = 1 - SEEN_SHARE * (1 - burstReach(balloon));
  // A slow push began before the oldest pose that is kept.
  let entered = (tips[0]?.timeMs ?? -Infinity) > lastMs;
  let before: Vec3 | undefined;
  for (const { timeMs, tip } of tips) {
    const here = toBall(balloon, tip);
    const deep = length(nearestOnSegment(before ?? here, here, ZERO)) <= reach;
    if (entered && deep && timeMs >= lastMs + QUICKEST_MS) return timeMs;
    entered ||= timeMs >= lastMs && length(here) > reach;
    before = here;
  }
  return undefined;
}

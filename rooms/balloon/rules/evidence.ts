import { Vec3 } from "../../../api/schema.ts";
import { type Balloon, burstReach, toBall } from "./dent.ts";

/** Nobody bursts two balloons in less time. */
export const QUICKEST_MS = 120;
/** The server sees fewer poses than the player's screen did, so it asks for this share of the push. */
const SEEN_SHARE = 0.6;
/** A burst is claimed in the frame that shows it. This allows for slow frames, and for a lag that has just changed. */
export const FRESH_MS = 250;

/**
 * When a tip that came from outside, after the burst at `lastMs`, was deep enough to burst a balloon. Only the push
 * that the player sees now counts, `holdMs` late, or pushes through thin air could be saved up and claimed later.
 */
export function burstAtMs(
  balloon: Balloon,
  tips: { timeMs: number; tip: Vec3 }[],
  lastMs: number,
  holdMs = 0,
): number | undefined {
  const earliestMs = Math.max(lastMs + QUICKEST_MS, (tips.at(-1)?.timeMs ?? 0) - holdMs - FRESH_MS);
  const reach = 1 - SEEN_SHARE * (1 - burstReach(balloon));
  // A slow push began before the oldest pose that is kept.
  let entered = (tips[0]?.timeMs ?? -Infinity) > lastMs;
  let before: Vec3 | undefined;
  for (const { timeMs, tip } of tips) {
    const here = toBall(balloon, tip);
    const deep = Vec3.length(Vec3.nearestOnSegment(before ?? here, here, Vec3.ZERO)) <= reach;
    if (entered && deep && timeMs >= earliestMs) return timeMs;
    entered ||= timeMs >= lastMs && Vec3.length(here) > reach;
    before = here;
  }
  return undefined;
}

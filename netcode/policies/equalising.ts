// The schemes of Ishibashi and Kaneoka 2005 and of Sithu et al. 2015, which buy consistency or fairness with waiting.
import { playout } from "./basic.ts";
import type { Delays, Links, SyncPolicy, Timing } from "./policy.ts";

/** The most delay that haptic work bears (Ishibashi and Kaneoka). */
const HAPTIC_ALLOWANCE_MS = 60;
/** Sithu et al. 2015 found this much lag acceptable, and this much difference fair. */
const LAG_ALLOWANCE_MS = 150;
const DIFFERENCE_ALLOWANCE_MS = 75;

const most = (links: Delays[], way: keyof Delays): number => Math.max(0, ...links.map((link) => link[way]));
/** The time from a player's input to the last of the other screens. */
const outwardMs = ({ own, others }: Links): number => own.upMs + most(others, "downMs");

/** How much sooner a message from the server reaches this player than it reaches the slowest player. */
export const headStartMs = ({ own, others }: Links): number => Math.max(0, most(others, "downMs") - own.downMs);

/** The largest delay from one player to another. It is the same on every client, so nobody gains by their link. */
export function largestOutwardMs({ own, others }: Links): number {
  const all = [own, ...others];
  return Math.max(...all.map((link, i) => outwardMs({ own: link, others: all.toSpliced(i, 1) })));
}

/** Delays one's own input by `holdMs`, and buffers the others' input until it is as old. */
function lagged(holdMs: number, { own, others }: Links): Timing {
  return { holdMs, bufferMs: Math.max(0, holdMs - most(others, "upMs") - own.downMs), predictMs: 0 };
}

/** The buffer grows and shrinks with the jitter, up to the most delay that haptic work bears. */
export const virtualTime: SyncPolicy = (source, links) => {
  const timing = playout(source, links);
  return { ...timing, bufferMs: Math.min(timing.bufferMs, HAPTIC_ALLOWANCE_MS) };
};

/** Every screen shows the server's state at the same moment: when it reaches the slowest. */
export const groupSync: SyncPolicy = (source, links) => {
  const timing = virtualTime(source, links);
  return { ...timing, bufferMs: timing.bufferMs + headStartMs(links) };
};

/** One's own input takes effect when it reaches the others. */
export const localLag: SyncPolicy = (_, links) => ({ holdMs: outwardMs(links), bufferMs: 0, predictMs: 0 });

/** Everyone's input is held for the largest delay between any two players. */
export const deltaCausality: SyncPolicy = (_, links) => lagged(largestOutwardMs(links), links);

/** Local lag, raised only until it is within the fair difference of the largest, and never above the allowance. */
export const boundedCausality: SyncPolicy = (_, links) => {
  const largestMs = Math.min(largestOutwardMs(links), LAG_ALLOWANCE_MS);
  return lagged(Math.max(Math.min(outwardMs(links), largestMs), largestMs - DIFFERENCE_ALLOWANCE_MS), links);
};

// Schemes that draw every player at the same instant (Pantel and Wolf 2002). They differ in how much of the delay is
// hidden by holding one's own input, and so in how much is left to predict.
import { largestOutwardMs } from "./equalising.ts";
import type { Arrivals, Links, SyncPolicy, Timing } from "./policy.ts";

/** Drivers hardly notice 50 ms, but it costs a rough one a few percent of each lap. Half of it does not. */
const UNNOTICED_MS = 25;
/** The time for which a sample waits to be sent, on top of the links' delay. */
const SENDING_MS = 40;
/** A source that is this much later than usual is no longer predicted: it stands still until it is heard again. */
const STALL_MS = 300;

/** A player who is alone, as the paper's drivers were, is delayed as if a rival had the same link. */
const largestDelayMs = ({ own, others }: Links): number =>
  largestOutwardMs({ own, others: others.length > 0 ? others : [own] });

/** Draws what a source did `holdMs` ago, which is taking effect now. What has not come by then is predicted. */
function inStep({ transitMs, safeMs }: Arrivals, holdMs: number): Timing {
  const predictMs = Math.max(0, safeMs - holdMs) + STALL_MS;
  return { holdMs, bufferMs: holdMs + predictMs - transitMs, predictMs };
}

/** Everything, one's own input too, is shown as late as the largest delay between two players. */
export const staticDelay: SyncPolicy = (source, links) => inStep(source, largestDelayMs(links));

/** Like `staticDelay`, plus the wait to be sent. It is meant for measured links, which it follows as they change. */
export const adaptiveDelay: SyncPolicy = (source, links) => inStep(source, largestDelayMs(links) + SENDING_MS);

/** One's own input acts at once, and the whole delay is predicted. */
export const deadReckoning: SyncPolicy = (source) => inStep(source, 0);

/** Holds one's own input for as long as goes unnoticed, and predicts the rest. With nobody else it holds nothing. */
export const hybrid: SyncPolicy = (source, links) =>
  inStep(source, links.others.length > 0 ? Math.min(UNNOTICED_MS, largestDelayMs(links)) : 0);

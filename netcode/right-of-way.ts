// Right of way decides a round on the approach, so that the loser hears of it before arriving. Each client announces,
// with its player's time so far, when it foresees their arrival within the lead. The earliest announcement has the
// round if its player then arrives promptly. Otherwise it lapses, and the round is open to everyone again.
import type { ContestState } from "../schema/contest.ts";
import type { SharedState } from "../schema/shared.ts";
import { Vec3 } from "../schema/vector.ts";
import { entrantsOf } from "./entrants.ts";

/** A right of way lapses after this long, which leaves time for one correcting stroke after a near miss. */
export const HOLD_MS = 700;
/** Where news travels quicker than this, few players arrive in vain, and the touch alone decides. */
const LEAST_LEAD_MS = 50;
/** A hand's course says little about where it will be later than this. */
const MOST_LEAD_MS = 300;
/** A hand that moves at all is taken to be setting off, and to go at least at the pace of a small correction. */
const [STILL_MPS, SETTING_OFF_MPS] = [0.01, 0.3];

/** How long before arriving a player announces it: the longest that news takes from one entrant to another. */
export function leadMs(shared: SharedState, contest: ContestState): number {
  if (!contest.rightOfWay) return 0;
  const tripsMs = entrantsOf(shared, contest).flatMap(({ away, rttMs }) => (away ? [] : rttMs));
  const [slowestMs = 0, nextMs] = tripsMs.sort((a, b) => b - a);
  const delayMs = nextMs === undefined ? 0 : (slowestMs + nextMs) / 2;
  return delayMs < LEAST_LEAD_MS ? 0 : Math.min(delayMs, MOST_LEAD_MS);
}

/** The time by which a player is judged after `spentMs` in a round: that of their announcement, until it lapses. */
export const judgedMs = (spentMs: number, announcedMs = Infinity): number =>
  spentMs - announcedMs <= HOLD_MS ? Math.min(spentMs, announcedMs) : spentMs;

/**
 * How soon a point that has moved `from` one place `to` another in `stepMs` will be within `radiusM` of `target`, if it
 * keeps its course. It is `Infinity` if that course misses. A point that is only setting off is taken to speed up.
 */
export function arrivalMs(from: Vec3, to: Vec3, stepMs: number, target: Vec3, radiusM: number): number {
  const [step, way] = [Vec3.sub(to, from), Vec3.sub(target, to)];
  const outsideM2 = Vec3.dot(way, way) - radiusM ** 2;
  if (outsideM2 <= 0) return 0;
  const speedMps = stepMs > 0 ? (1000 * Vec3.length(step)) / stepMs : 0;
  if (speedMps < STILL_MPS) return Infinity;
  const aheadM = Vec3.dot(Vec3.normalize(step), way);
  if (aheadM <= 0 || aheadM ** 2 < outsideM2) return Infinity;
  return (1000 * (aheadM - Math.sqrt(aheadM ** 2 - outsideM2))) / Math.max(speedMps, SETTING_OFF_MPS);
}

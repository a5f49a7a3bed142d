import type { ContestState } from "../schema/contest.ts";
import type { SharedState } from "../schema/shared.ts";
import type { Win } from "./claims.ts";
import { entrantsOf } from "./entrants.ts";

/** The server rounds reactions to whole milliseconds, so one this near the mark can still win by lot. */
export const TIE_MS = 1;
/** A sample's time is rounded on the wire. */
const STAMP_MS = 1;
/** Every client is sent every entrant's place in every contest, which is worth its bytes only in a small race. */
const MOST_ENTRANTS = 8;
const MOST_CONTESTS = 16;

/** Whether the entrants of a contest tell each other how far they have got. */
export function sharesPlaces(shared: SharedState, contest: ContestState): boolean {
  if (!contest.fair || shared.contests.size > MOST_CONTESTS) return false;
  const { length } = entrantsOf(shared, contest);
  return length > 1 && length <= MOST_ENTRANTS;
}

/**
 * Tells from what a client has heard who gets a round that it has claimed, or returns undefined if that is still open.
 * `heardMs` gives the time of a seat's newest sample. A claim travels ahead of its maker's later samples, so a rival
 * who has streamed for longer than the claim's reaction, and has set no mark, can no longer beat it.
 */
export function earlyVerdict(
  shared: SharedState,
  contest: ContestState,
  claim: Win,
  heardMs: (seat: number) => number,
): Win | undefined {
  const { round, seat, reactionMs } = claim;
  const [leader = seat, markMs = Infinity] = [contest.leaders.get(String(round)), contest.marks.get(String(round))];
  // A rival's right of way may yet lapse.
  const taken = !contest.foreseen.has(String(round));
  if (leader !== seat && markMs < reactionMs - TIE_MS && taken) return { round, seat: leader, reactionMs: markMs };
  if (leader !== seat && markMs <= reactionMs + TIE_MS) return undefined;
  const beaten = (rival: number): boolean => {
    const place = contest.places.get(String(rival));
    if (!place || place.round < round) return false;
    return place.round > round || heardMs(rival) - place.shownMs > reactionMs + TIE_MS + STAMP_MS;
  };
  return entrantsOf(shared, contest).every((other) => other.seat === seat || beaten(other.seat)) ? claim : undefined;
}

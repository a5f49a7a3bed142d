import type { ContestState } from "../schema/contest.ts";
import type { PlayerState, SharedState } from "../schema/shared.ts";

/** The players who may claim in a contest. */
export function entrantsOf({ players }: SharedState, { seats }: ContestState): PlayerState[] {
  return [...players.values()].filter(({ seat }) => seats.length === 0 || seats.includes(seat));
}

import type { Taker } from "../../../netcode/flight/interest.ts";
import type { BodyState } from "../../../schema/shared.ts";
import { type Avatar, HANDS } from "../../../schema/tracks.ts";
import type { Vec3 } from "../../../schema/vector.ts";

/** A held body may strike what passes this near its middle. */
const BAT_REACH_M = 0.5;

/** The middles of the bodies that a seat is drawn holding. */
export type HeldBy = (seat: number) => Vec3[];

/** Everything with which a player could intercept a body. `held` is where their held bodies are. Each keeps its place in the list from frame to frame. */
export function takersOf(avatar: Avatar, { reachM }: BodyState, held: readonly Vec3[]): Taker[] {
  const hands = HANDS.map((hand) => ({ position: avatar[hand].position, reachM }));
  return [...hands, ...held.map((position) => ({ position, reachM: BAT_REACH_M }))];
}

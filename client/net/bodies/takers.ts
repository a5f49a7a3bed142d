import type { Taker } from "../../../netcode/flight/interest.ts";
import type { BodyState } from "../../../schema/shared.ts";
import { type Avatar, HANDS } from "../../../schema/tracks.ts";

/** Everything with which a player could intercept a body. Each keeps its place in the list from frame to frame. */
export function takersOf(avatar: Avatar, { reachM }: BodyState): Taker[] {
  return HANDS.map((hand) => ({ position: avatar[hand].position, reachM }));
}

import type { Taker } from "../../../netcode/flight/interest.ts";
import { Joint } from "../../../netcode/joint/joint.ts";
import type { BodyState } from "../../../schema/shared.ts";
import { type Avatar, HANDS } from "../../../schema/tracks.ts";
import type { Vec3 } from "../../../schema/vector.ts";

/** A held body may strike what passes this near its middle. */
const BAT_REACH_M = 0.5;

/** The middles of the bodies that a seat is drawn holding. */
export type HeldBy = (seat: number) => Vec3[];

/** Everything with which a player could intercept a body. `held` is where their held bodies are. Each keeps its place in the list from frame to frame. */
export function takersOf(avatar: Avatar, state: BodyState, held: readonly Vec3[]): Taker[] {
  const { reachM } = state;
  const joint = Joint.of(state);
  // A path is that of the body's centre, and a door is caught by its edge.
  const hands = HANDS.map((hand) => {
    const { position } = avatar[hand];
    return { position: joint?.centreMeeting(position, reachM) ?? position, reachM };
  });
  if (joint) return hands;
  return [...hands, ...held.map((position) => ({ position, reachM: BAT_REACH_M }))];
}

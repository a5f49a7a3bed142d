import { rangeOf } from "../../../netcode/authority/hold.ts";
import type { Taker } from "../../../netcode/flight/interest.ts";
import { Joint } from "../../../netcode/joint/joint.ts";
import type { BodyState } from "../../../schema/shared.ts";
import { type Avatar, HANDS } from "../../../schema/tracks.ts";
import { distance, type Vec3 } from "../../../schema/vector.ts";

/** A held body may strike what passes this near its middle. */
const BAT_REACH_M = 0.5;
/** A taker counts only well within its reach, so a large body's size is stretched by this much. */
const SIZE_MARGIN = 1.5;

/** An arm's length allows for a hand, or what it holds, taking a body from this far. */
const GRASP_M = 0.5;

/** The middles of the bodies that a seat is drawn holding. */
export type HeldBy = (seat: number) => Vec3[];

/**
 * Everything with which a player could intercept a body that reaches `sizeM` from its origin. `held` is where their held
 * bodies are. Each keeps its place in the list from frame to frame.
 */
export function takersOf(avatar: Avatar, state: BodyState, sizeM: number, held: readonly Vec3[]): Taker[] {
  const joint = Joint.of(state);
  // A staff is caught by its end, far from its path. A small body's size is lost in the hand's own reach.
  const reachM = state.reachM + (!joint && sizeM > state.reachM ? SIZE_MARGIN * sizeM : 0);
  const beyondM = joint ? 0 : Math.max(0, rangeOf(state) + sizeM - GRASP_M);
  // A path is that of the body's centre, and a door is caught by its edge.
  const takers: Taker[] = [];
  for (const hand of HANDS) {
    const { position } = avatar[hand];
    takers.push({ position: joint?.centreMeeting(position, reachM) ?? position, reachM, beyondM });
  }
  if (joint) return takers;
  for (const position of held) {
    const handleM = Math.min(distance(avatar.left.position, position), distance(avatar.right.position, position));
    takers.push({ position, reachM: BAT_REACH_M, beyondM: Math.max(0, handleM + BAT_REACH_M - GRASP_M) });
  }
  return takers;
}

import type { RefusalReason, Regrip } from "../../schema/messages.ts";
import { compose } from "../../schema/pose.ts";
import { length } from "../../schema/vector.ts";
import type { Body, Witness } from "./body.ts";
import { beginEpoch } from "./epoch.ts";
import { inHand, ROUNDING } from "./evidence.ts";
import { farthestM, holdOf, rangeOf } from "./hold.ts";

/**
 * Changes which of its holder's hands are on a body, or returns why not. The holder stays the same, so there is no
 * contest, and a rival's grab from before the change still counts.
 */
export function regrip(
  player: Witness,
  body: Body,
  act: Regrip,
  epoch: number,
  atMs: number,
): RefusalReason | undefined {
  const { state } = body;
  const { seat } = player;
  if (state.holder !== seat || epoch !== state.tenure) return "not-owner";
  if (!state.twoHands) return "not-allowed";
  const [hand, heldM] = [player.avatar()?.[act.hand], length(act.offset.position)];
  if (!hand || heldM > farthestM(state, rangeOf(state)) + ROUNDING) return "out-of-reach";
  if (!inHand(body, compose(hand, act.offset).position, player)) return "implausible";
  const start = { mode: "held", owner: seat, by: seat, act: act.act, atMs, streamed: state.streamed } as const;
  beginEpoch(body, holdOf(act.offset, act.second), { ...start, hand: act.hand, takenS: -1 });
  Object.assign(body, { holding: player, heldM });
  return undefined;
}

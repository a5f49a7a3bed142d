// Two players' moving bodies have met on the screen of one of them, who takes over the other's to simulate both.
import type { Launch, RefusalReason } from "../../schema/messages.ts";
import { inside, length } from "../../schema/vector.ts";
import type { Body, Cut, DeferredAct, Verdict, Witness } from "./body.ts";
import { couldBeSeen, couldKnock, ROUNDING } from "./evidence.ts";
import { undoesReport } from "./journey.ts";
import type { Reports } from "./reports.ts";
import { refusal } from "./verdicts.ts";

/**
 * Judges a push of another player's flight. If both owners see the meeting, the first to be heard has both bodies, since
 * the second no longer owns the one that they name. As with any push, a catch from before it still counts.
 */
export function takeOver(
  reports: Reports,
  player: Witness,
  body: Body,
  { act, atMs, epoch }: Pick<DeferredAct, "atMs"> & { act: Launch; epoch: number },
  nowMs: number,
): Verdict[] {
  const { seat } = player;
  const { bodies, options } = reports.registry;
  const { position, velocity } = act.motion;
  const taken: Cut = { epoch, atMs, position, grab: { flightS: act.flightS ?? -1 } };
  const refuse = (reason: RefusalReason): Verdict[] => refusal(body, seat, act.act, reason);
  const mover = act.other === undefined ? undefined : bodies.get(act.other);
  if (epoch !== body.state.tenure || body.state.mode === "held" || undoesReport(body, taken)) return refuse("too-late");
  if (mover?.state.owner !== seat || mover.state.mode !== "flight" || !couldKnock(mover, player, position))
    return refuse("not-owner");
  if (!inside(options.bounds, position)) return refuse("outside-world");
  if (length(velocity) > body.state.maxSpeedMps + ROUNDING) return refuse("too-fast");
  if (!act.streamed || !couldBeSeen(body, taken, reports.registry.platforms, nowMs)) return refuse("implausible");
  reports.launch(body, seat, act, atMs, nowMs);
  return [{ type: "push", body, seat, taken }];
}

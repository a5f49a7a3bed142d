// Reports that two free bodies have met. They change nothing, so one that has been overtaken is dropped, not refused.
import type { Meet } from "../../schema/messages.ts";
import type { Body, Verdict, Witness } from "./body.ts";
import { couldKnock } from "./evidence.ts";

/** Two owners are shown one meeting at most this far apart. */
const SAME_MEETING_MS = 1500;

/** The verdict on a report from the owner of `body`, if it can be believed and the other's owner has not made it. */
export function judgeMeeting(
  player: Witness,
  body: Body,
  other: Body | undefined,
  act: Meet,
  nowMs: number,
): Verdict[] {
  const { state } = body;
  if (!other || other === body || state.owner !== player.seat || state.mode !== "flight") return [];
  if (!couldKnock(body, player, act.position) || !couldKnock(other, player, act.position)) return [];
  const { met } = other;
  if (met?.other === body.id && met.seat !== player.seat && nowMs - met.atMs < SAME_MEETING_MS) return [];
  body.met = { other: other.id, seat: player.seat, atMs: nowMs };
  return [{ type: "meet", body, seat: body.toucher, other: other.id, speedMps: act.speedMps }];
}

// Reports that two free bodies have met. They change nothing, so one that has been overtaken is dropped, not refused.
import type { Meet } from "../../schema/messages.ts";
import type { Body, Verdict, Witness } from "./body.ts";
import { couldKnock, hasPassed } from "./evidence.ts";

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
  const { seat } = player;
  if (!other || other === body || !believable(player, body, other, act)) return [];
  const [{ met }, atMs] = [other, nowMs - (act.agoMs ?? 0)];
  if (met?.other === body.id && met.seat !== seat && Math.abs(atMs - met.atMs) < SAME_MEETING_MS) return [];
  body.met = { other: other.id, seat, atMs };
  const touchedSince = body.takenEpoch > (body.lastActs.get(seat)?.epoch ?? Infinity);
  return [{ type: "meet", body, seat: touchedSince ? seat : body.toucher, other: other.id, speedMps: act.speedMps }];
}

/**
 * Both bodies have moved on since a late report, so its sender need only have moved this one since the room did, and the
 * place is checked against where each has been.
 */
function believable(player: Witness, body: Body, other: Body, { position, agoMs }: Meet): boolean {
  const owns = body.state.owner === player.seat && body.state.mode === "flight";
  if (agoMs === undefined) return owns && couldKnock(body, player, position) && couldKnock(other, player, position);
  const moved = owns || (body.lastActs.get(player.seat)?.epoch ?? 0) > body.roomEpoch;
  return moved && hasPassed(body, position) && hasPassed(other, position);
}

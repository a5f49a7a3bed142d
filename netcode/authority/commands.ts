// The hand-overs that the room makes by itself. Like a placement, each takes the body from whoever has it.
import { type Motion, ORIGIN, still } from "../../schema/pose.ts";
import type { Hand } from "../../schema/tracks.ts";
import { type Body, THE_ROOM, type Witness } from "./body.ts";
import { beginEpoch, claimForRoom } from "./epoch.ts";

/** The seat whose client can simulate for the room with the least delay, or 0 if there is none. */
export const bestPlaced = (players: readonly Witness[]): number =>
  players.toSorted((a, b) => a.link.rttMs - b.link.rttMs)[0]?.seat ?? 0;

/** Starts a flight whose path `owner` is to compute. A `served` one can be caught or dropped, as a throw can. */
export function launch(body: Body, motion: Motion, owner: number, served: boolean, nowMs: number): void {
  beginEpoch(body, motion, { mode: "flight", owner, by: 0, act: 0, atMs: nowMs, streamed: false });
  claimForRoom(body);
  if (served) body.thrower = THE_ROOM;
}

/** Puts the body into the middle of a hand. */
export function give(body: Body, holding: Witness, hand: Hand, nowMs: number): void {
  const { seat } = holding;
  const start = { owner: seat, by: seat, act: 0, atMs: nowMs, streamed: false, hand, takenS: -1 };
  beginEpoch(body, still(ORIGIN), { mode: "held", ...start });
  claimForRoom(body);
  Object.assign(body, { flight: undefined, holding, lastHolder: seat, toucher: seat });
}

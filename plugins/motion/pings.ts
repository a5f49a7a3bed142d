import type { Client } from "@colyseus/core";
import { packTimes, timeAt } from "../../schema/clock.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { refuse } from "../guard/refusals.ts";
import type { Player } from "./player.ts";

const LONGEST_TRIP_MS = 60_000;

/** A ping that echoes no pong shows that the client has only just opened its session. */
export const opensSession = (ping: Uint8Array): boolean => Number.isNaN(timeAt(ping, 1));

/** Answers a ping with room time, and times a player's round trip by the pong that the ping echoes. */
export function answerPing(client: Client, player: Player | undefined, ping: Uint8Array, nowMs: number): void {
  const [sentMs, echoMs, heldMs] = [timeAt(ping, 0), timeAt(ping, 1), timeAt(ping, 2)];
  if (!Number.isFinite(sentMs)) {
    refuse(client, { reason: "malformed", message: "A ping must hold a time." });
    return;
  }
  client.sendBytes(MESSAGE.clock, packTimes([sentMs, nowMs]));
  const tripMs = nowMs - echoMs - heldMs;
  if (tripMs > -1 && tripMs < LONGEST_TRIP_MS) player?.timeTrip(Math.max(0, tripMs), nowMs);
}

import { Protocol, type Room } from "@colyseus/sdk";
import { Line } from "../../client/net/datagrams/line.ts";
import { isDatagram } from "../../core/channel.ts";
import { scheduler } from "../../core/scheduler.ts";
import { impairRoom, type Link } from "../../impairment/index.ts";
import { socketEvents } from "../../core/colyseus/sdk.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { MESSAGE } from "../../schema/messages.ts";
import type { Tally, Time } from "./tally.ts";

const PING_MS = 1000;
const PING = Uint8Array.of(Protocol.PING);
const MASK_BYTES = 4;
/** SCTP's headers frame a datagram, as WebSocket's do a message. */
const DATAGRAM_BYTES = 28;
/** Counted in pings and not in time, so that a stall of our own is not blamed on the server. */
const MOST_UNANSWERED = 5;

const framed = (bytes: number): number => bytes + (bytes < 126 ? 2 : bytes < 65_536 ? 4 : 10);

/**
 * Puts a bot behind its link, and measures on both sides of it: the round trip that the bot suffers, and the part of
 * that which is spent beyond the link. Colyseus answers the pings itself, so this works in any room.
 */
export function meter(room: Room, link: Link | undefined, seed: string, tally: Tally): void {
  const { connection } = room;
  const pingsMs = { roundTripMs: [] as number[], extraTripMs: [] as number[] };
  type Trip = Time & keyof typeof pingsMs;

  const tapSends = (trip: Trip): void => {
    const { original } = shadow(connection, "send", (data) => {
      if (data[0] === Protocol.PING) pingsMs[trip].push(performance.now());
      if (trip === "extraTripMs") {
        tally.counts.bytesUp += framed(data.length) + MASK_BYTES;
        tally.counts.messagesUp++;
      }
      original(data);
    });
  };
  const tapArrivals = (trip: Trip): void => {
    const { original } = shadow(socketEvents(connection), "onmessage", (event: { data: ArrayBuffer }) => {
      const { byteLength } = event.data;
      const pong = byteLength === 1 && new Uint8Array(event.data)[0] === Protocol.PING;
      if (pong && pingsMs[trip].length > 0) tally.times[trip].record(performance.now() - pingsMs[trip].shift()!);
      if (trip === "extraTripMs") {
        tally.counts.bytesDown += isDatagram(new Uint8Array(event.data))
          ? byteLength + DATAGRAM_BYTES
          : framed(byteLength);
        tally.counts.messagesDown++;
      }
      original(event);
    });
  };
  const { original: sendUnreliable } = shadow(connection, "sendUnreliable", (data) => {
    tally.counts.bytesUp += data.length + DATAGRAM_BYTES;
    tally.counts.messagesUp++;
    sendUnreliable(data);
  });
  // The last tap is the first to see a frame, whichever way it goes.
  tapSends("extraTripMs");
  tapArrivals("roundTripMs");
  if (link !== undefined) impairRoom(room, link, { seed });
  tapSends("roundTripMs");
  tapArrivals("extraTripMs");

  let patchedMs: number | undefined;
  const noteUpdate = (): void => {
    const nowMs = performance.now();
    if (patchedMs !== undefined) tally.times.patchGapMs.record(nowMs - patchedMs);
    patchedMs = nowMs;
  };
  room.onStateChange(noteUpdate);
  room.onMessage(MESSAGE.samples, noteUpdate);
  room.onReconnect(() => (pingsMs.roundTripMs.length = pingsMs.extraTripMs.length = 0));

  let silent = false;
  const ping = (): void => {
    if (!connection.isOpen) return;
    // A server that has hung closes nothing, and would leave only its earlier, good figures.
    const hung = pingsMs.extraTripMs.length >= MOST_UNANSWERED;
    if (hung && !silent) tally.error(`The server answered none of the last ${MOST_UNANSWERED} pings.`);
    silent = hung;
    tally.counts.pathChecks++;
    if (Line.pathOf(room) === "datagrams") tally.counts.onChannel++;
    connection.send(PING);
  };
  room.onLeave(scheduler.every(PING_MS, ping, performance.now() + PING_MS / 10));
}

// One contender's server, on loopback, in a process of its own. It measures a round when asked, and ends with its parent.
import { fork } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { defineRoom, defineServer, matchMaker } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { CleanRoom, ImpairedRoom, probe, RelayRoom } from "./room.ts";
import { type Contender, DELAY_MS, PERIOD_MS, ROOMS, type Round, SEATS, type Turn } from "./traffic.ts";

/** Long enough for the first poses to come back as patches. */
const SETTLE_MS = 2 * DELAY_MS + 2 * PERIOD_MS;

process.on("disconnect", () => process.exit());
const who = process.argv[2] as Contender;
const players = fork(new URL("players.ts", import.meta.url));
await once(players, "message");

const transport = new WebSocketTransport();
const server = defineServer({
  rooms: { relay: defineRoom({ none: RelayRoom, stock: RelayRoom, impaired: ImpairedRoom, clean: CleanRoom }[who]) },
  transport,
  greet: false,
  gracefullyShutdown: false,
  logger: { ...console, warn: () => {} },
});
await server.listen(0, "127.0.0.1");
if (who === "stock") server.simulateLatency(2 * DELAY_MS);

const { port } = transport.server!.address() as AddressInfo;
const urls: string[] = [];
for (let i = 0; i < ROOMS; i++) {
  const room = await matchMaker.createRoom("relay", {});
  for (let seat = 0; seat < SEATS; seat++) {
    const { sessionId } = await matchMaker.reserveSeatFor(room, {});
    urls.push(`ws://127.0.0.1:${port}/${room.processId}/${room.roomId}?sessionId=${sessionId}`);
  }
  // Real rooms do not all tick at the same moment.
  await sleep(1);
}
players.send(urls);
await once(players, "message");

async function measure({ traffic, ms }: Turn): Promise<Round> {
  players.send({ traffic, ms: SETTLE_MS + ms } satisfies Turn);
  await sleep(SETTLE_MS);
  const delaysMs: number[] = (probe.delaysMs = []);
  const before = process.cpuUsage();
  await sleep(ms);
  const { user, system } = process.cpuUsage(before);
  probe.delaysMs = undefined;
  await sleep(SETTLE_MS - PERIOD_MS);
  return { cpuUs: (user + system) / delaysMs.length, delaysMs };
}

process.on("message", (turn: Turn) => void measure(turn).then((round) => process.send?.(round)));
process.send?.({ cpuUs: 0, delaysMs: [] } satisfies Round);

import { fork } from "node:child_process";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { defineRoom, defineServer, matchMaker } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { CleanRoom, DELAY_MS, ImpairedRoom, probe, RelayRoom } from "./room.ts";
import { PERIOD_MS } from "./traffic.ts";

export const ROOMS = 100;
export const SEATS = 3;
const WARM_UP_MS = 700;

const rooms = { none: RelayRoom, stock: RelayRoom, impaired: ImpairedRoom, clean: CleanRoom };

export type Contender = keyof typeof rooms;

export interface Round {
  /** CPU time for each frame that the server sent or received. */
  cpuUs: number;
  delaysMs: number[];
}

/** Starts a server on loopback and its clients. */
export async function startServer(): Promise<{ run(who: Contender, ms: number): Promise<Round>; stop(): void }> {
  const transport = new WebSocketTransport();
  const server = defineServer({
    rooms: Object.fromEntries(Object.entries(rooms).map(([name, room]) => [name, defineRoom(room)])),
    transport,
    greet: false,
    gracefullyShutdown: false,
    logger: { ...console, warn: () => {} },
  });
  await server.listen(0, "127.0.0.1");
  const { port } = transport.server!.address() as AddressInfo;
  const players = fork(new URL("players.ts", import.meta.url));

  async function run(who: Contender, ms: number): Promise<Round> {
    server.simulateLatency(who === "stock" ? 2 * DELAY_MS : 0);
    const urls: string[] = [];
    for (let i = 0; i < ROOMS; i++) {
      const room = await matchMaker.createRoom(who, {});
      for (let seat = 0; seat < SEATS; seat++) {
        const { sessionId } = await matchMaker.reserveSeatFor(room, {});
        urls.push(`ws://127.0.0.1:${port}/${room.processId}/${room.roomId}?sessionId=${sessionId}`);
      }
      // Real rooms do not all tick at the same moment.
      if (i % 3 === 0) await sleep((3 * PERIOD_MS) / ROOMS);
    }
    players.send(urls);
    const joined = async (): Promise<boolean> =>
      (await matchMaker.query({})).every(({ roomId }) => matchMaker.getLocalRoomById(roomId).clients.length === SEATS);
    for (let tries = 0; !(await joined()); tries++, await sleep(100)) {
      if (tries > 100) throw new Error("The benchmark's clients did not join.");
    }
    await sleep(WARM_UP_MS);

    const delaysMs: number[] = (probe.delaysMs = []);
    const before = process.cpuUsage();
    await sleep(ms);
    const { user, system } = process.cpuUsage(before);
    probe.delaysMs = undefined;
    await Promise.all(matchMaker.disconnectAll());
    await sleep(3 * DELAY_MS);
    return { cpuUs: (user + system) / delaysMs.length, delaysMs };
  }

  return { run, stop: () => players.disconnect() };
}

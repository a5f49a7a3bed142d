// One contender's server, on loopback, in a process of its own.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker, type Room } from "@colyseus/core";
import { answerParent } from "../../loadtest/load/child.ts";
import { load } from "../versions.ts";
import { SHARED_MS } from "./clock.ts";
import { serveFloor } from "./floor.ts";
import { loadSubject, type Subject } from "./subjects.ts";
import { meterUsage } from "./usage.ts";

/** Whose server plays: ours, or a yardstick that is given the same motion. */
export type Kind = "lagroom" | "release" | "plain" | "compact" | "floor";

export interface Opened {
  roomId: string;
  /** When room time began, on the shared clock. */
  epochMs: number;
  reservations: Awaited<ReturnType<typeof matchMaker.reserveSeatFor>>[];
}

const GOLDEN = 0.618034;
const CLOSING_MS = 200;
let rooms = 0;
const http = createServer();
let open: (seed: number, seats: number) => Promise<Opened>;

async function serveColyseus(kind: Exclude<Kind, "floor">, subject: Subject): Promise<void> {
  const version = kind === "release" ? kind : "build";
  const { defineRoom, defineServer, matchMaker } = await load(version, "@colyseus/core");
  const { WebSocketTransport } = await load(version, "@colyseus/ws-transport");
  const { MotionPlugin } = await load(version, ".");
  const { Room, prepare } = await loadSubject(subject, version);
  const stock = kind === "plain" || kind === "compact";
  const served = !stock ? Room : (await import("./stock.ts")).STOCK_ROOMS[kind];
  await defineServer({
    rooms: { measured: defineRoom(served) },
    transport: new WebSocketTransport({ server: http }),
    greet: false,
    gracefullyShutdown: false,
  }).listen(0, "127.0.0.1");
  open = async (seed, seats) => {
    const listing = await matchMaker.createRoom("measured", {});
    const room: Room = matchMaker.getLocalRoomById(listing.roomId);
    if (!stock) prepare(room, seed);
    // A tape's frames are aimed at our ticks. A stock client knows nothing of its room's, so it gets an even spread.
    const ageMs = stock ? ((rooms++ * GOLDEN) % 1) * (1000 / 30) : MotionPlugin.of(room).nowMs;
    const opened: Opened = { roomId: room.roomId, epochMs: SHARED_MS + performance.now() - ageMs, reservations: [] };
    for (let seat = 1; seat <= seats; seat++)
      opened.reservations.push(await matchMaker.reserveSeatFor(listing, { seat }));
    return opened;
  };
}

const server = {
  async listen(kind: Kind, subject: Subject): Promise<string> {
    if (kind === "floor") {
      const openRoom = serveFloor(http);
      open = async () => ({ roomId: String(++rooms), epochMs: SHARED_MS + openRoom(String(rooms)), reservations: [] });
      await once(http.listen(0, "127.0.0.1"), "listening");
    } else await serveColyseus(kind, subject);
    return `ws://127.0.0.1:${(http.address() as AddressInfo).port}`;
  },

  open: (seed: number, seats: number): Promise<Opened> => open(seed, seats),

  measure: meterUsage(http),

  /** After a full collection. Live memory is the heap and its buffers. */
  async memory(): Promise<{ liveMb: number; residentMb: number }> {
    // Rooms that have just been left take a moment to close, and buffers are freed only after a collection.
    gc!();
    await sleep(CLOSING_MS);
    gc!();
    const { heapUsed, external, rss } = process.memoryUsage();
    return { liveMb: (heapUsed + external) / 2 ** 20, residentMb: rss / 2 ** 20 };
  },

  rooms: (): number => matchMaker.stats.local.roomCount,
};

export type CostServer = typeof server;

answerParent(server);

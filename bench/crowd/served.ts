// A crowd on real sockets. Its members send as real clients do, and decode nothing.
import { setTimeout as sleep } from "node:timers/promises";
import type { Room } from "@colyseus/sdk";
import { scheduler } from "../../core/scheduler.ts";
import { provideWebSocket } from "../../core/websocket.ts";
import { type Child, startChild } from "../../loadtest/load/child.ts";
import { flatten, STOCK_HZ } from "../cost/flat.ts";
import type { Usage } from "../cost/usage.ts";
import type { Figure } from "../motion/recordings.ts";
import { FRAME_MS, type Person } from "./people.ts";
import type { CrowdServer, Kind } from "./server.ts";
import { begin, deafen } from "./room.ts";
import { buildOnce, load } from "../versions.ts";

/** By then nobody is marked as away, and every view and tier has settled. */
const SETTLE_MS = 1200;

export interface Round extends Usage {
  /** The share of their frames that the players kept up with. On a busy machine it falls, and so does the server's work. */
  played: number;
}

type Player = (frameMs: number, figure: () => Figure) => void;

async function playerOf(kind: Kind, room: Room, phase: number): Promise<Player> {
  if (kind === "stock") {
    deafen(room);
    let turn = 0;
    return (frameMs, figure) => {
      if (turn === (turn = Math.floor((frameMs * STOCK_HZ) / 1000 + phase))) return;
      const { head, left, right } = figure();
      room.send("pose", { head: flatten(head), left: flatten(left), right: flatten(right) });
    };
  }
  const session = await (await load(kind, "./client")).Session.open(room);
  deafen(room, session);
  return (frameMs, figure) => {
    begin(session, frameMs, figure());
    session.end();
  };
}

export class ServedCrowd {
  private constructor(
    readonly server: Child<CrowdServer>,
    readonly rooms: Room[],
    readonly players: Player[],
  ) {}

  static async start(kind: Kind, count: number): Promise<ServedCrowd> {
    await provideWebSocket();
    buildOnce();
    const server = startChild<CrowdServer>("server", import.meta.url);
    const { Client } = await load(kind === "stock" ? "lagroom" : kind, "@colyseus/sdk");
    const client = new Client(await server.call.listen(kind));
    const [rooms, players]: [Room[], Player[]] = [[], []];
    for (let i = 0; i < count; i++) {
      const room = await client.joinOrCreate("crowd");
      rooms.push(room);
      players.push(await playerOf(kind, room, i / count));
    }
    return new ServedCrowd(server, rooms, players);
  }

  /** Everyone moves for one round, and then stops sending. */
  async round(people: Person[], ms: number): Promise<Round> {
    let frames = 0;
    const stop = scheduler.every(FRAME_MS, () => {
      const frameMs = performance.now();
      frames++;
      this.players.forEach((play, i) => play(frameMs, () => people[i]!(Math.round(frameMs / FRAME_MS))));
    });
    await sleep(SETTLE_MS);
    const [framesBefore, startMs] = [frames, performance.now()];
    const usage = await this.server.call.measure(ms);
    stop();
    if (this.rooms.some(({ connection }) => !connection.isOpen)) throw new Error("A connection closed during a round.");
    return { ...usage, played: ((frames - framesBefore) * FRAME_MS) / (performance.now() - startMs) };
  }

  async stop(): Promise<void> {
    await Promise.all(this.rooms.map((room) => room.leave()));
    await this.server.stop();
  }
}

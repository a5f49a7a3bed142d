import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { IDLE_MS } from "../../plugins/motion/ticker.ts";
import { type Child, startChild } from "../../loadtest/load/child.ts";
import { buildOnce } from "../versions.ts";
import { type Replay, replayTape } from "./replay.ts";
import type { CostServer, Kind } from "./server.ts";
import type { Subject } from "./subjects.ts";
import type { Tape } from "./tape.ts";
import { Arrivals } from "./watch.ts";

/** From the last room's opening to the start of a measurement: its trial has begun, and its code is compiled. */
const SETTLE_MS = 2000;
const WARM_MS = 3000;
/** In one room of this many, a client decodes its patches and times the poses. */
const WATCHED = 7;
/** Rooms that open together. */
const AT_ONCE = 5;

export interface Round {
  /** For each room and second. */
  cpuMs: number;
  /** For each client and second. */
  bytesUp: number;
  bytesDown: number;
  /** The whole process's, with the rooms open. */
  liveMb: number;
  residentMb: number;
  /** The live memory that each room added. */
  roomMb: number;
  refusals: number;
  agesMs: number[];
  errorMm: number;
  errorDegrees: number;
}

/** A server, and the tapes that are played to it. It has no rooms between rounds. */
export class Contender {
  /**
   * Whether rounds weigh the server's memory. That takes a full collection with no room open, after which the engine has
   * to compile most of the room's code again. Few rooms then pay more for that than for their work.
   */
  weighs = true;

  private constructor(
    readonly server: Child<CostServer>,
    readonly replay: Replay,
    readonly tapes: Tape[],
  ) {}

  static async start(kind: Kind, subject: Subject, tapes: Tape[], nodeFlags: string[] = []): Promise<Contender> {
    buildOnce();
    const server = startChild<CostServer>("server", import.meta.url, ["--expose-gc", ...nodeFlags]);
    const url = await server.call.listen(kind, subject);
    return new Contender(server, { kind, url, client: new Client(url), refusals: 0 }, tapes);
  }

  /** Opens a room, and plays the `index`th tape in it. Returns a function that leaves. */
  async open(index: number, replay = this.replay, arrivals?: Arrivals): Promise<() => Promise<unknown>> {
    const tape = this.tapes[index % this.tapes.length]!;
    return replayTape(replay, await this.server.call.open(tape.seed, tape.parts.length), tape, arrivals);
  }

  /** Plays unmeasured, so that the server has loaded and compiled its code. That may outlast the tapes. */
  async warm(rooms: number): Promise<void> {
    const leave = await this.#openMany(rooms, { ...this.replay });
    await sleep(WARM_MS);
    await leave();
  }

  async round(rooms: number, ms: number, idle = false): Promise<Round> {
    const { call } = this.server;
    const { lengthMs, parts } = this.tapes[0]!;
    const [replay, arrivals] = [{ ...this.replay, idle, refusals: 0 }, new Arrivals()];
    const weigh = async (): ReturnType<CostServer["memory"]> =>
      this.weighs ? call.memory() : { liveMb: NaN, residentMb: NaN };
    const empty = await weigh();
    const startMs = performance.now();
    const leave = await this.#openMany(rooms, replay, arrivals);
    await sleep(SETTLE_MS + (idle ? IDLE_MS : 0));
    Object.assign(arrivals, new Arrivals());
    const { cpuMs, bytesUp, bytesDown } = await call.measure(ms);
    const seen = { ...arrivals, agesMs: [...arrivals.agesMs], refusals: replay.refusals };
    if (performance.now() - startMs > lengthMs) throw new Error("The tapes ran out. The machine is too busy for this.");
    const memory = await weigh();
    await leave();
    const clients = rooms * parts.length;
    return {
      ...{ cpuMs: cpuMs / rooms, bytesUp: bytesUp / clients, bytesDown: bytesDown / clients },
      ...{ ...memory, roomMb: (memory.liveMb - empty.liveMb) / rooms },
      ...seen,
    };
  }

  /** Returns a function that leaves them all. */
  async #openMany(rooms: number, replay: Replay, arrivals?: Arrivals): Promise<() => Promise<unknown>> {
    const leaves: (() => Promise<unknown>)[] = [];
    for (let first = 0; first < rooms; first += AT_ONCE) {
      const batch = Array.from({ length: Math.min(AT_ONCE, rooms - first) }, (_, i) => first + i);
      leaves.push(
        ...(await Promise.all(batch.map((i) => this.open(i, replay, i % WATCHED === 0 ? arrivals : undefined)))),
      );
    }
    return () => Promise.all(leaves.map((leave) => leave()));
  }
}

import { setImmediate as nextTurn } from "node:timers/promises";
import { defineRoom, matchMaker, RegisteredHandler, Room } from "@colyseus/core";
import type { Client } from "@colyseus/sdk";
import FakeTimers from "@sinonjs/fake-timers";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { loads } from "../../core/loading.ts";
import { parse } from "../../core/parse.ts";
import { scheduler } from "../../core/scheduler.ts";
import { provideWebSocket } from "../../core/websocket.ts";
import type { ScriptedPlayerOptions } from "../players/options.ts";
import { ScriptedPlayer } from "../players/player.ts";
import { MemoryClient } from "./client.ts";

/** Rooms by name, as `defineServer` takes them. */
export type RoomDefinitions = Record<string, RegisteredHandler | (new () => Room)>;

/** Promises settle between slices, so an `await` in a room can take up to this long. */
const SLICE_MS = 10;
const START = Date.UTC(2030, 0);
const roomSchema = z.custom(
  (room) => room instanceof RegisteredHandler || (typeof room === "function" && room.prototype instanceof Room),
  "give a room's class, or what defineRoom returns",
);

/** Lets promises settle, and waits for any code that they set loading. */
async function settle(): Promise<void> {
  for (await nextTurn(); loads.size > 0; await nextTurn()) await Promise.allSettled(loads);
}

/**
 * Real rooms and the real SDK over in-memory sockets, under fake timers: fast, and the same on every run. The timers
 * and the matchmaker are the whole process's, so only one can run at a time, and not beside a real server.
 */
export class VirtualTime {
  readonly #clock: ReturnType<typeof FakeTimers.install>;
  readonly #names: string[];

  private constructor(names: string[]) {
    this.#names = names;
    this.#clock = FakeTimers.install({
      now: START,
      toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
      shouldClearNativeTimers: true,
    });
  }

  /** It waits for the clients, bots and physics that Lagroom loads. Load anything else that needs real time before. */
  static async start(rooms: RoomDefinitions): Promise<VirtualTime> {
    // A mistake must show before the timers are replaced, since nobody could then give them back.
    parse("rooms for virtual time", z.record(z.string(), roomSchema), rooms);
    if ("clock" in setTimeout) throw new LagroomError("Timers are virtual already. Await the last one's stop() first.");
    await provideWebSocket();
    scheduler.clear();
    const time = new VirtualTime(Object.keys(rooms));
    await matchMaker.setup();
    for (const [name, room] of Object.entries(rooms)) {
      const handler = room instanceof RegisteredHandler ? room : defineRoom(room);
      handler.name = name;
      matchMaker.addRoomType(handler);
    }
    await matchMaker.accept();
    return time;
  }

  /** Milliseconds since the start. */
  get nowMs(): number {
    return performance.now();
  }

  /** A new SDK client. Its promises need time to pass: wrap them in `wait`. */
  client(): Client {
    return new MemoryClient();
  }

  /** Joins or creates a room with a scripted player, whose steps let time pass by themselves. */
  async player(roomName: string, options: ScriptedPlayerOptions, joinOptions?: object): Promise<ScriptedPlayer> {
    const askedMs = performance.now();
    const room = await this.wait(this.client().joinOrCreate(roomName, joinOptions));
    return ScriptedPlayer.start(room, options, (step) => this.wait(step, Infinity), askedMs);
  }

  /** The server's side of a room. */
  room<T extends Room = Room>(roomId: string): T {
    return matchMaker.getLocalRoomById(roomId) as T;
  }

  async advance(ms: number): Promise<void> {
    const endMs = this.nowMs + parse("milliseconds to advance by", z.number(), ms);
    await this.until(() => this.nowMs >= endMs, Math.max(0, ms));
  }

  /** Runs until `done` holds, and throws if that takes longer than `limitMs`. */
  async until(done: () => unknown, limitMs = 60_000): Promise<void> {
    if (typeof done !== "function") throw new LagroomError("until needs a function. For a promise, use wait.");
    if (typeof limitMs !== "number" || !(limitMs >= 0))
      throw new LagroomError(`The time is ${quote(limitMs)}. Give 0 or more milliseconds.`);
    const endMs = this.nowMs + limitMs;
    for (await settle(); !done(); await settle()) {
      if (this.nowMs >= endMs) throw new LagroomError(`Still waiting after ${limitMs} virtual ms for: ${String(done)}`);
      this.#clock.tick(Math.min(SLICE_MS, Math.ceil(endMs - this.nowMs)));
    }
  }

  /** Runs until `promise` settles. */
  async wait<T>(promise: Promise<T>, limitMs?: number): Promise<T> {
    if (typeof promise?.then !== "function")
      throw new LagroomError("wait needs a promise. For a condition, use until.");
    let settled = false;
    const note = (): boolean => (settled = true);
    promise.then(note, note);
    await this.until(() => settled, limitMs);
    return promise;
  }

  /** Disposes of every room and gives the real timers back. */
  async stop(): Promise<void> {
    try {
      await this.wait(Promise.all(matchMaker.disconnectAll()));
      // Closes may still be on their way through slow links.
      await this.advance(3000);
    } finally {
      for (const name of this.#names) matchMaker.removeRoomType(name);
      scheduler.clear();
      this.#clock.uninstall();
    }
  }
}

// A process that plays its share of a load test's rooms.
import "./socket.ts";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { LagroomError } from "../../core/error.ts";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { openGame } from "../games/open.ts";
import { answerParent } from "./child.ts";
import { gameScript } from "./game.ts";
import { recordTape, type Tape, tapeCount } from "./light/record.ts";
import type { Plan } from "./options.ts";
import { Party, type Stage } from "./party.ts";
import { loadScript } from "./script.ts";
import { type Packed, Tally } from "./tally.ts";
import { provideWebRtc } from "./webrtc.ts";

const LAG_PROBE_MS = 10;
const tally = new Tally();
const parties: Party[] = [];
let stage: Omit<Stage, "client">;
let closed = false;
let countedCpuMs = 0;

/** The CPU time that this process has used since the last call. */
function takeCpuMs(): number {
  const { user, system } = process.cpuUsage();
  const usedMs = (user + system) / 1000 - countedCpuMs;
  countedCpuMs += usedMs;
  return usedMs;
}

/** Each probe that a stall kept from running counts as late too, or a long stall would weigh no more than a short one. */
function watchLag(): void {
  let dueMs = performance.now() + LAG_PROBE_MS;
  const probe = (): void => {
    for (const nowMs = performance.now(); dueMs <= nowMs; dueMs += LAG_PROBE_MS)
      tally.times.generatorLagMs.record(nowMs - dueMs);
    scheduler.at(dueMs, probe);
  };
  scheduler.at(dueMs, probe);
}

const worker = {
  /** Returns this worker's share of the run's tapes. */
  async prepare(given: Plan, index: number): Promise<Tape[]> {
    if (given.datagrams) await provideWebRtc(given.url ?? "ws://127.0.0.1");
    const own = given.script === undefined ? undefined : await loadScript(given.script);
    const game = own ? undefined : await openGame(given.source!);
    const plan = { ...given, clients: given.clients ?? (own && (own.clients ?? 1)) };
    stage = { plan, script: game ? await gameScript(game) : own!.default, isGame: game !== undefined, tally };
    const tapes: Tape[] = [];
    for (let i = index; i < tapeCount(plan); i += plan.workers) {
      if (!game) throw new LagroomError("Light clients replay a game's bot. Give a game without a script.");
      tapes.push(await recordTape(game, plan, i));
    }
    return tapes;
  },

  /** Resolves when each of this worker's rooms has opened, or failed to. */
  async open(url: string, index: number, tapes: Tape[]): Promise<void> {
    const { rooms, fullRooms, workers, rampS, seed } = stage.plan;
    const client = new Client(url);
    const open = async (room: number): Promise<void> => {
      await sleep((room / rooms) * rampS * 1000);
      if (closed) return;
      const tape = room < fullRooms ? undefined : tapes[room % tapes.length];
      const party = new Party({ ...stage, client }, new Random(seed).fork(room), tape);
      parties.push(party);
      await party.open();
      void party.churn();
    };
    takeCpuMs();
    watchLag();
    await Promise.all(
      Array.from({ length: Math.ceil((rooms - index) / workers) }, (_, i) => open(index + i * workers)),
    );
  },

  take(): Packed {
    tally.counts.cpuMs = takeCpuMs();
    return tally.take();
  },

  async close(): Promise<void> {
    closed = true;
    await Promise.all(parties.map((party) => party.close()));
  },
};

export type Worker = typeof worker;

// A script's error in one of its own handlers is one bot's error, not the end of the run.
process.on("uncaughtException", (error) => tally.error(error));
// The SDK narrates every reconnect, and warns of each message that a script has no use for.
console.info = console.warn = () => {};
answerParent(worker);

// A process that plays its share of a load test's rooms.
import "./socket.ts";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { answerParent } from "./child.ts";
import { gameScript } from "./game.ts";
import type { Plan } from "./options.ts";
import { Party, type Stage } from "./party.ts";
import { loadScript } from "./script.ts";
import { type Packed, Tally } from "./tally.ts";

const LAG_PROBE_MS = 10;
const tally = new Tally();
const parties: Party[] = [];
let stage: Omit<Stage, "client">;
let closed = false;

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
  async prepare(plan: Plan): Promise<void> {
    const own = plan.script === undefined ? undefined : await loadScript(plan.script);
    const script = own?.default ?? (await gameScript(plan.game));
    stage = { plan: { ...plan, clients: plan.clients ?? (own && (own.clients ?? 1)) }, script, tally };
  },

  /** Resolves when each of this worker's rooms has opened, or failed to. */
  async open(url: string, index: number): Promise<void> {
    const { rooms, workers, rampS, seed } = stage.plan;
    const client = new Client(url);
    const open = async (room: number): Promise<void> => {
      await sleep((room / rooms) * rampS * 1000);
      if (closed) return;
      const party = new Party({ ...stage, client }, new Random(seed).fork(room));
      parties.push(party);
      await party.open();
      void party.churn();
    };
    watchLag();
    await Promise.all(
      Array.from({ length: Math.ceil((rooms - index) / workers) }, (_, i) => open(index + i * workers)),
    );
  },

  take: (): Packed => tally.take(),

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

import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { callback, parse } from "../../core/parse.ts";
import type { Vitals } from "../../gamekit/hosting/vitals.ts";
import { NO_CHOICE } from "../../gamekit/room/choices.ts";
import { type Child, startChild } from "./child.ts";
import type { Tape } from "./light/record.ts";
import { type LoadOptions, type Plan, planOf } from "./options.ts";
import { Ledger, type LoadResult, type Moment } from "./result.ts";
import type { LocalServer } from "./server.ts";
import { reach, readVitals, shown } from "./target.ts";
import { within } from "./within.ts";
import type { Worker } from "./worker.ts";

const START_LIMIT_MS = 120_000;
const STUCK_MS = 30_000;

export interface LoadHooks {
  /** Ends the run early. The bots leave, and the result covers what was played. */
  signal?: AbortSignal;
  /** Called about once a second. `soFar` gives the result as it stands. */
  onMoment?(moment: Moment, soFar: () => LoadResult): void;
}

const hooksSchema = z.strictObject({ signal: z.instanceof(AbortSignal), onMoment: callback() }).partial();

/** Has bots play on a server over real sockets, from worker processes, and measures how it holds up. */
export async function loadTest(options: LoadOptions, hooks: LoadHooks = {}): Promise<LoadResult> {
  const plan = await planOf(options);
  parse("load test hooks", hooksSchema, hooks);
  if (plan.url) await reach(plan.url);
  if (plan.vitals) await readVitals(plan.vitals);
  const local = plan.url ? undefined : startChild<LocalServer>("server", import.meta.url);
  const workers = Array.from({ length: plan.workers }, () => startChild<Worker>("worker", import.meta.url));
  const stop = (): Promise<unknown> => Promise.all([local, ...workers].map((child) => child?.stop()));
  try {
    // Until they have started, nobody has to leave a room.
    hooks.signal?.addEventListener("abort", stop);
    const starting = Promise.all([local?.call.listen(plan), ...workers.map(({ call }, i) => call.prepare(plan, i))]);
    const started = await within(START_LIMIT_MS, starting, "The workers did not start.")
      .catch((error: Error) => {
        // An error loses its class on its way between processes.
        if (!hooks.signal?.aborted) throw new LagroomError(error.message);
      })
      .finally(() => hooks.signal?.removeEventListener("abort", stop));
    if (!started || hooks.signal?.aborted) return new Ledger(plan).result(true);
    const [target = { url: plan.url!, vitals: plan.vitals }, ...tapes] = started;
    return await play(plan, target, workers, tapes.flat(), hooks);
  } finally {
    await stop();
  }
}

async function play(
  plan: Plan,
  { url, vitals }: { url: string; vitals?: string },
  workers: Child<Worker>[],
  tapes: Tape[],
  { signal, onMoment }: LoadHooks,
): Promise<LoadResult> {
  const ledger = new Ledger(plan);
  const ask = <T>(question: (worker: Child<Worker>) => Promise<T>): Promise<T[]> =>
    within(STUCK_MS, Promise.all(workers.map(question)), `A worker has been stuck for ${STUCK_MS / 1000} s.`);
  let opened = false;
  // A worker that dies fails its next `take` too.
  const opening = Promise.allSettled(workers.map(({ call }, i) => call.open(url, i, tapes))).then(
    () => (opened = true),
  );
  let reading: Vitals | null = null;
  let [lastMs, endMs] = [performance.now(), Infinity];

  while (lastMs < endMs && !signal?.aborted) {
    const ramping = endMs === Infinity;
    const second = sleep(Math.min(1000, endMs - lastMs) + 1, undefined, { signal }).catch(() => {});
    // A server that is too busy to answer leaves a gap, and does not hold the run up.
    if (vitals)
      readVitals(vitals).then(
        (read) => (reading = read),
        () => {},
      );
    await (ramping ? Promise.race([second, opening]) : second);
    if (ramping && opened) endMs = performance.now() + plan.durationS * 1000;
    const nowMs = performance.now();
    const moment = ledger.add(await ask(({ call }) => call.take()), (nowMs - lastMs) / 1000, ramping, reading);
    [lastMs, reading] = [nowMs, null];
    if (ramping && moment.errors > 0 && tapes.length > 0) expectSeed(ledger.result(false), plan);
    if (ramping && (opened || moment.errors > 0)) expectJoins(ledger.result(false), plan, url, opened);
    onMoment?.(moment, () => ledger.result(false));
  }
  const result = ledger.result(lastMs < endMs);
  await ask(({ call }) => call.close());
  return result;
}

/** Gives up on a server that turns everyone away, without waiting for a long ramp to end. */
function expectJoins({ joined, errors, causes }: LoadResult, { room }: Plan, url: string, opened: boolean): void {
  if (joined > 0 || (errors < 5 && !opened)) return;
  throw new LagroomError(`No bot could join ${quote(room)} at ${shown(url)}: ${Object.keys(causes)[0]}`);
}

function expectSeed({ causes }: LoadResult, { seed }: Plan): void {
  if (!Object.keys(causes).some((cause) => cause.includes(`${NO_CHOICE} "seed"`))) return;
  throw new LagroomError(
    `Light clients need rooms with the seed that they were recorded in. Define the room with seed: ${seed}, or with playersChoose: true.`,
  );
}

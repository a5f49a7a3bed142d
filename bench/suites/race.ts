import { isDeepStrictEqual } from "node:util";
import { mean } from "simple-statistics";
import { presetName } from "../../impairment/presets.ts";
import type { Scheme } from "../../netcode/policies/index.ts";
import { simulate, type SimulateOptions } from "../../loadtest/simulate/simulate.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { linksFor, runTest, type TestName, TESTS } from "../race/consistency.ts";
import { record, replay } from "../race/replay.ts";
import { under } from "../race/rig.ts";

const SCHEMES: Scheme[] = ["hybrid", "static-delay", "adaptive-delay", "dead-reckoning", "playout", "skipping"];
const NAMES = Object.keys(TESTS) as TestName[];

const cm = (metres: number): string => (metres * 100).toFixed(1);

async function consistency(quick: boolean): Promise<Table> {
  const rows: Table["rows"] = [];
  for (const scheme of SCHEMES) {
    for (const delayMs of quick ? [200] : [100, 200]) {
      for (const equal of [true, false]) {
        const links = linksFor(delayMs, equal);
        const verdicts = [];
        for (const name of NAMES) verdicts.push(await runTest(name, { ...under(scheme), links }, delayMs));
        rows.push([
          scheme,
          links.map((link) => link.delayMs).join(" + "),
          `${verdicts.filter(({ passed }) => passed).length} of 5`,
          ...verdicts.map(({ passed, errorM }) => cm(errorM) + (passed ? "" : " fails")),
        ]);
      }
    }
  }
  return {
    title: "The five consistency tests",
    method:
      "The worst disagreement between two screens, in cm; over 5 fails. [The game's page](games/race.md) describes " +
      "each test. `playout` and `skipping` are plain late display. The paper's two commercial games passed 1 of 5. " +
      "Target: 5 of 5 for `hybrid`.",
    head: ["Scheme", "Links (ms)", "Passed", "(a) release", "(b) start", "(c) restart", "(d) lead", "(e) collision"],
    rows,
  };
}

async function errors(quick: boolean): Promise<Table> {
  const rules = { laps: quick ? 1 : 5 };
  const rows: Table["rows"] = [];
  const tapes = [];
  for (const seed of quick ? [1] : [1, 2]) tapes.push(await record({ rules, seed }));
  for (const delayMs of [100, 200]) {
    const found = new Map<Scheme, number[]>();
    for (const scheme of SCHEMES) {
      for (const tape of tapes) {
        const { errorsM, fields } = await replay(tape, {
          ...under(scheme),
          preset: presetName(`race-${delayMs}`),
          rules,
        });
        if (!isDeepStrictEqual(fields, tape.fields)) throw new Error(`Under ${scheme} the laps were not the same.`);
        found.set(scheme, [...(found.get(scheme) ?? []), ...errorsM]);
      }
    }
    for (const [scheme, errorsM] of found) {
      const p99 = errorsM.toSorted((a, b) => a - b)[Math.floor(errorsM.length * 0.99)]!;
      const share = mean(errorsM) / mean(found.get("dead-reckoning")!);
      rows.push([`race-${delayMs}`, scheme, cm(mean(errorsM)), cm(p99), share.toFixed(2)]);
    }
  }
  return {
    title: "A rival's position error, on the same laps",
    method:
      `Two simulated average drivers race on a clean link (races: ${tapes.length}). Their controls are then replayed ` +
      "under each scheme, which gives the very same laps. The paper's dead reckoning erred by 17 and 60 cm, with " +
      "other cars. Target: at most 0.33 of `dead-reckoning` for `hybrid`.",
    head: ["Preset", "Scheme", "Mean error (cm)", "p99 (cm)", "Share of dead reckoning's"],
    rows,
  };
}

async function means(options: Omit<SimulateOptions, "game">): Promise<(field: string) => number> {
  const { trials } = await simulate({ game: "race", ...options });
  return (field) => mean(trials.map((trial) => Number(trial[field])));
}

async function laps(quick: boolean): Promise<Table> {
  const size = { trials: quick ? 1 : 2, rules: { laps: quick ? 1 : 5 } };
  const rows: Table["rows"] = [];
  const add = (scheme: string, delayMs: number, of: (field: string) => number): void =>
    void rows.push([
      scheme,
      `race-${delayMs}`,
      of("meanLapS").toFixed(2),
      `${((of("meanLapS") / clean("meanLapS") - 1) * 100).toFixed(1)}%`,
      ...["bestLapS", "departuresPerLap", "zigzagM"].map((field) => of(field).toFixed(2)),
      cm(of("meanErrorM")),
    ]);
  const clean = await means({ ...size, preset: "race-0" });
  add("hybrid", 0, clean);
  for (const scheme of SCHEMES)
    for (const delayMs of [200, 500])
      add(scheme, delayMs, await means({ ...size, ...under(scheme), preset: presetName(`race-${delayMs}`) }));
  return {
    title: "Lap times",
    method:
      `Two simulated average drivers race each other (races a row: ${size.trials}). Targets for \`hybrid\`: within 3% ` +
      "of the clean link at 200 ms, and within 10% at 500 ms.",
    head: [
      "Scheme",
      "Preset",
      "Mean lap (s)",
      "Slower by",
      "Best lap (s)",
      "Departures a lap",
      "Zigzag (m)",
      "Error (cm)",
    ],
    rows,
  };
}

async function skills(quick: boolean): Promise<Table> {
  const delaysMs = quick ? [0, 200] : [0, 50, 100, 150, 200, 300, 500];
  const rows: Table["rows"] = [];
  for (const skill of ["beginner", "average", "expert"]) {
    const row = [skill];
    for (const delayMs of delaysMs) {
      const of = await means({
        netcode: "reference",
        preset: presetName(`race-${delayMs}`),
        seats: 1,
        skills: [skill],
      });
      row.push(of("meanLapS").toFixed(1));
    }
    rows.push(row);
  }
  return {
    title: "The paper's experiment",
    method: "The mean of five laps, in seconds, for one simulated driver under the static presentation delay.",
    head: ["Driver", ...delaysMs.map((delayMs) => `${delayMs} ms`)],
    rows,
  };
}

const race: Benchmark = async ({ quick }) => [
  await consistency(quick),
  await errors(quick),
  await laps(quick),
  await skills(quick),
];
export default race;

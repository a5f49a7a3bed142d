import { presetName } from "../../impairment/presets.ts";
import type { Scheme } from "../../netcode/policies/index.ts";
import { SKILLS } from "../../rooms/race/driver/skills.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { linksFor, runTest, type TestName, TESTS } from "../race/consistency.ts";
import { errorsOf, meansOf } from "../race/figures.ts";
import { DELAYS_MS, DRIVERS, experiment, findings } from "../race/fit.ts";
import { cm, type Figures, headline } from "../race/headline.ts";
import { record } from "../race/replay.ts";
import { under } from "../race/rig.ts";

const SCHEMES: Scheme[] = ["hybrid", "static-delay", "adaptive-delay", "dead-reckoning", "playout", "skipping"];
/** Away from the headline's links, only ours and the best of each other kind are run. */
const CONTENDERS: Scheme[] = ["hybrid", "static-delay", "dead-reckoning"];
const NAMES = Object.keys(TESTS) as TestName[];

/** Each table adds what it finds on two links of 100 ms. */
const atHeadline = new Map(SCHEMES.map((scheme) => [scheme, {} as Figures]));
const isHeadline = (delayMs: number, equal = true): boolean => delayMs === 200 && equal;
const schemesAt = (delayMs: number, equal = true): Scheme[] => (isHeadline(delayMs, equal) ? SCHEMES : CONTENDERS);
const named = (links: { delayMs: number }[]): string => links.map(({ delayMs }) => delayMs).join(" + ");

async function consistency(quick: boolean): Promise<Table> {
  const rows: Table["rows"] = [];
  for (const delayMs of quick ? [200] : [100, 200]) {
    for (const equal of [true, false]) {
      const links = linksFor(delayMs, equal);
      for (const scheme of schemesAt(delayMs, equal)) {
        const verdicts = [];
        for (const name of NAMES) verdicts.push(await runTest(name, { ...under(scheme), links }));
        const passed = verdicts.filter((verdict) => verdict.passed).length;
        if (isHeadline(delayMs, equal)) atHeadline.get(scheme)!.testsFailed = NAMES.length - passed;
        const cells = verdicts.map(
          ({ passed, errorM, overMs }) => cm(errorM) + (passed ? "" : `, fails for ${(overMs / 1000).toFixed(2)} s`),
        );
        rows.push([named(links), scheme, `${passed} of 5`, ...cells]);
      }
    }
  }
  return {
    title: "The five consistency tests",
    method:
      "The worst disagreement between two screens, in cm; over 5 fails. No frame after a change of input is left " +
      "out of (c) or (e). [The game's page](games.md#the-five-consistency-tests) describes each test, and why " +
      "prediction cannot pass those two at 200 ms. The paper's two commercial games passed 1 of 5.",
    head: ["Links (ms)", "Scheme", "Passed", "(a) release", "(b) start", "(c) restart", "(d) lead", "(e) collision"],
    rows,
  };
}

async function errors(quick: boolean): Promise<Table> {
  const laps = quick ? 1 : 3;
  const seeds = quick ? [1] : [1, 2, 3];
  const cells = {
    average: [[200, true]],
    reckless: [
      [200, true],
      [200, false],
      [500, true],
    ],
  } as const;
  const rows: Table["rows"] = [];
  const collisions = [];
  for (const skill of ["average", "reckless"] as const) {
    const tapes = [];
    for (const seed of seeds) tapes.push(await record({ rules: { laps }, seed }, SKILLS[skill]));
    collisions.push(tapes.reduce((sum, { fields }) => sum + Number(fields.collisions), 0));
    for (const [delayMs, equal] of cells[skill]) {
      const links = linksFor(delayMs, equal);
      for (const scheme of schemesAt(delayMs, equal)) {
        const found = await errorsOf(tapes, laps, scheme, links);
        if (isHeadline(delayMs, equal)) atHeadline.get(scheme)![skill] = found;
        const { rivalMeanM, rivalP99M, ownP99M, ownWorstM, falseBumpsPerMin } = found;
        const errorsCm = [rivalMeanM, rivalP99M, ownP99M, ownWorstM].map(cm);
        rows.push([skill, named(links), scheme, ...errorsCm, falseBumpsPerMin.toFixed(1)]);
      }
    }
  }
  return {
    title: "Where cars are drawn, on the same laps",
    method:
      `Two simulated drivers race on a clean link (races: ${seeds.length}, of ${laps} laps). Their controls are then ` +
      "replayed under each scheme, which gives the very same laps. Errors are from a car's true place, in cm. Reckless " +
      `drivers swerve, brake and ram: they collided ${collisions[1]} times, and the average ones ${collisions[0]}. A ` +
      "false bump is one's own car drawn over 2 cm off when nothing has touched it for a second. The paper's dead " +
      "reckoning erred by 60 cm at 200 ms, with other cars; ours is not fitted to that.",
    head: [
      "Drivers",
      "Links (ms)",
      "Scheme",
      "Rival, mean",
      "Rival, p99",
      "Own, p99",
      "Own, worst",
      "False bumps a minute",
    ],
    rows,
  };
}

async function laps(quick: boolean): Promise<Table> {
  const size = { trials: quick ? 1 : 3, rules: { laps: quick ? 1 : 3 } };
  const rows: Table["rows"] = [];
  let cleanS: number | undefined;
  for (const delayMs of [0, 200, 500]) {
    for (const scheme of delayMs === 0 ? SCHEMES.slice(0, 1) : schemesAt(delayMs)) {
      const of = await meansOf({ ...size, ...under(scheme), preset: presetName(`race-${delayMs}`) });
      const [lapS, departures] = [of("meanLapS"), of("departuresPerLap")];
      if (isHeadline(delayMs)) Object.assign(atHeadline.get(scheme)!, { lapS, departures });
      rows.push([
        `race-${delayMs}`,
        scheme,
        lapS.toFixed(2),
        `${((lapS / (cleanS ??= lapS) - 1) * 100).toFixed(1)}%`,
        ...[of("bestLapS"), departures, of("zigzagM")].map((value) => value.toFixed(2)),
      ]);
    }
  }
  return {
    title: "Lap times",
    method:
      `Two fitted average drivers race each other (races a row: ${size.trials}, of ${size.rules.laps} laps). With so ` +
      "few, differences of 2% in time or 0.2 in departures are chance. Targets for `hybrid`: within 3% of the clean " +
      "link at 200 ms, and within 10% at 500 ms.",
    head: ["Preset", "Scheme", "Mean lap (s)", "Slower by", "Best lap (s)", "Departures a lap", "Zigzag (m)"],
    rows,
  };
}

async function fit(quick: boolean): Promise<Table[]> {
  const [races, trials] = quick ? [1, 1] : [12, 2];
  const of = experiment(races);
  const cell = (field: (name: string) => number): string =>
    `${field("meanLapS").toFixed(1)} (${field("departuresPerLap").toFixed(1)})`;
  const rows: Table["rows"] = [];
  for (const driver of DRIVERS) {
    const full = await meansOf({ netcode: "reference", preset: "race-200", seats: 1, skills: [driver], trials });
    rows.push([driver, ...DELAYS_MS.map((delayMs) => cell((name) => of(name, delayMs, driver))), cell(full)]);
  }
  return [
    {
      title: "The fitted drivers",
      method:
        "The paper's experiment: one simulated driver, five laps, a static presentation delay. Each cell is the mean " +
        `lap in seconds, with departures a lap in brackets. It is run on the rules alone (races a cell: ${races}, on ` +
        `seeds that the fit did not use). The last column confirms it in a room under \`reference\` (races: ${trials}).`,
      head: ["Driver", ...DELAYS_MS.map((delayMs) => `${delayMs} ms`), "200 ms, in a room"],
      rows,
    },
    {
      title: "The fit beside the paper",
      method:
        "The drivers are fitted to what the paper's text says of its figures. Its plotted values were not available " +
        "to us, so every bound but one departure a lap is our own reading. That the cockpit view tolerates 50 ms " +
        "more is not modelled.",
      head: ["Pantel and Wolf 2002", "Our reading", "The drivers", "Met"],
      rows: findings(of).map(({ paper, reading, found, met }) => [paper, reading, found, met ? "Yes" : "No"]),
    },
  ];
}

const race: Benchmark = async ({ quick }) => {
  const tables = [await errors(quick), await laps(quick), await consistency(quick), ...(await fit(quick))];
  return [headline(atHeadline), ...tables];
};
export default race;

import type { Condition } from "../../gamekit/room/settings.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import type { Cell, Job } from "../fire/cell.ts";
import type { SmoothingOptions } from "../fire/predict.ts";
import { inProcesses } from "../pool.ts";

const CELL = new URL("../fire/cell.ts", import.meta.url);

const CONDITIONS: Record<string, Condition> = {
  "fire-1": { preset: "fire-1" },
  ...Object.fromEntries(
    (["dedicated", "hosted"] as const).flatMap((seating) =>
      ["fire-2", "fire-3", "fire-4", "fire-5"].map((preset) => [`${preset}, ${seating}`, { preset, seating }]),
    ),
  ),
  "uneven A": {
    links: [
      { delayMs: 15, jitterMs: 8 },
      { delayMs: 140, jitterMs: 45 },
      { up: { delayMs: 320 }, down: { delayMs: 60, jitterMs: 30 } },
    ],
  },
  "uneven B": {
    links: [
      { delayMs: 230, jitterMs: 60 },
      { delayMs: 35, loss: { rate: 0.03, burstMs: 40 } },
      { delayMs: 700, burst: { holdMs: 80, chance: 0.05 } },
    ],
  },
};

/** The drop rate's target is set on these, and a rate needs more trials than the other measures. */
const DROP_TARGETS = ["fire-1", "fire-3, dedicated", "fire-5, dedicated"];

const SETTINGS: SmoothingOptions[] = [
  ...[50, 100, 200].flatMap((delay) =>
    [0, 1000 / 30].map((tickInterval) => ({ mode: "lerp" as const, delay, tickInterval })),
  ),
  ...[100, 150, 250].flatMap((delay) =>
    [0, 25].map((smoothMs) => ({ mode: "lerp" as const, delay, smoothMs, serverTime: true })),
  ),
  { mode: "lerp", delay: 100, smoothMs: 25 },
  { mode: "lerp", delay: 100, smoothMs: 65 },
  { mode: "extrapolate", smoothMs: 50 },
  { mode: "damped", smoothMs: 50 },
];

const cm = (metres: number): string => (metres * 100).toFixed(metres < 0.01 ? 2 : 1);
const percent = (share: number): string => (share * 100).toFixed(1);

export async function throwersWait(trials: number): Promise<Table> {
  const names = ["fire-1", "fire-5, dedicated"];
  const netcodes = ["reference", "adaptive"] as const;
  const jobs = names.flatMap((name) =>
    netcodes.map((netcode) => ({ condition: { ...CONDITIONS[name], netcode }, trials })),
  );
  const cells = await inProcesses<Job, Cell>(CELL, jobs);
  return {
    title: "What the cure costs: the thrower's flight (s)",
    method:
      `Simulated: ${trials} trials a cell. The mean time from a release until the thrower sees the catch, over caught throws. ` +
      "News of the catch takes nearly as long under either netcode. Reference fills the wait by drawing the extinguisher on the floor, and adaptive by slowing its flight.",
    head: ["Links", ...netcodes],
    rows: names.map((name, row) => [name, ...[0, 1].map((i) => cells[2 * row + i]!.throwersFlightS.toFixed(2))]),
  };
}

const benchmark: Benchmark = async ({ quick, trials: given = quick ? 2 : undefined }) => {
  const [many, some, few] = given ? [given, given, 1] : [200, 40, 4];
  const tuning = await inProcesses<Job, Cell>(
    CELL,
    SETTINGS.map((predict) => ({
      condition: { netcode: "reference", preset: "fire-5", seating: "dedicated" },
      trials: few,
      predict,
    })),
  );
  const predict = SETTINGS[tuning.indexOf(tuning.reduce((a, b) => (b.arcErrorM < a.arcErrorM ? b : a)))]!;
  const jobs = Object.entries(CONDITIONS).flatMap(([name, condition]): Job[] => {
    const trials = DROP_TARGETS.includes(name) ? many : some;
    return [
      { condition: { ...condition, netcode: "reference" }, trials },
      { condition: { ...condition, netcode: "reference" }, trials: some, predict },
      { condition: { ...condition, netcode: "adaptive" }, trials },
    ];
  });
  const cells = await inProcesses<Job, Cell>(CELL, jobs);
  const table = (title: string, method: string, show: (cell: Cell, clean: Cell) => string): Table => ({
    title,
    method,
    head: ["Links", "reference", "reference + Predict", "adaptive"],
    rows: Object.keys(CONDITIONS).map((name, row) => [
      name,
      ...[0, 1, 2].map((i) => show(cells[3 * row + i]!, cells[i]!)),
    ]),
  });
  const unfinished = cells.reduce((sum, { trials, completed }) => sum + trials - completed, 0);
  return [
    table(
      "Ghost drops",
      `Simulated: ${some} trials a cell${many > some ? `, and ${many} for reference and adaptive under ${DROP_TARGETS.join("; ")}` : ""}; with the same bots and seeds; ${unfinished} trials were not completed. ` +
        `Predict is the SDK's smoothing at \`${JSON.stringify(predict)}\`, the best of ${SETTINGS.length} settings by arc error under fire-5. ` +
        "The uneven links are in `bench/suites/fire.ts`. Each cell gives the caught throws that some client drew touching the " +
        "floor, and the trials in which every client drew the same holders and drops. Target: none, and all.",
      (cell) => `${cell.ghostDrops} of ${cell.throws - cell.drops}; ${cell.sameStory} of ${cell.trials} agree`,
    ),
    table(
      "Largest jump (cm)",
      "The most by which any drawn step of the extinguisher exceeded the true motion's step at that point. Target: 10 or less.",
      (cell) => cm(cell.excessJumpM),
    ),
    table(
      "Drop rate (%)",
      "Drops by the paper's definition, over throws. Rates from fewer trials differ by a few points by chance. Target: within 3 points of fire-1.",
      (cell) => percent(cell.drops / cell.throws),
    ),
    table(
      "The catcher's flight against the true arc (cm)",
      "RMS over caught throws, each after its best constant time shift. The true arc is the parabola of the launch, in closed form, so the error of the physics engine counts too. Target: 1 or less, and at most half of either baseline's under bursts.",
      (cell) => cm(cell.arcErrorM),
    ),
    table(
      "Completion time (s)",
      "The mean, and how far it is above the limit: that netcode's fire-1 time plus one configured player-to-player delay for each hand-off. Target: within 10%.",
      (cell, clean) =>
        `${cell.completionS.toFixed(1)} (${percent(cell.completionS / (clean.completionS + cell.handOffS) - 1)}%)`,
    ),
    await throwersWait(quick ? 1 : (given ?? 10)),
    {
      title: "Added buffering on a clean link",
      method:
        "The mean age of another player's avatar when it is drawn, under fire-1. Target: at most 50 ms more than reference.",
      head: ["reference", "adaptive", "Added"],
      rows: [
        [cells[0]!.avatarAgeMs, cells[2]!.avatarAgeMs, cells[2]!.avatarAgeMs - cells[0]!.avatarAgeMs].map(
          (ms) => `${ms.toFixed(0)} ms`,
        ),
      ],
    },
  ];
};

export default benchmark;

import type { Condition } from "../../gamekit/room/settings.ts";
import { OBSERVERS_MS } from "../../rooms/threshold/bot.ts";
import { simulate } from "../../loadtest/simulate/simulate.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { inProcesses } from "../pool.ts";
import type { Cell, Job } from "../ring/cell.ts";
import { deviceAndRest } from "../ring/device.ts";

const CELL = new URL("../ring/cell.ts", import.meta.url);
const NETCODES = ["reference", "adaptive"] as const;
const TCP = { delayMs: 50, loss: { rate: 0.3, burstMs: 60.18, recovery: "tcp" } } as const;

/** The trials under each netcode. They are few where `reference` runs to the limit of 180 s, and 20 for a target of 95%. */
type Trials = [reference: number, adaptive: number];

const ROWS: [name: string, paper: string, target: string, condition: Condition, trials: Trials][] = [
  ["Clean link", "20.1 s", "no slower than reference", { preset: "ring-0" }, [20, 20]],
  ["30% loss", "45.1 s, 2.24x", "1.1x", { preset: "ring-30" }, [6, 6]],
  ["30% loss, 200 ms", "the last that they could manage", "1.25x", { preset: "ring-30-200" }, [3, 6]],
  ["30% loss, 400 ms", "not possible", "95% finish, 1.5x", { preset: "ring-30-400" }, [1, 20]],
  ["30% loss, tcp, 50 ms", "not tried", "95% finish", { links: ["clean", TCP] }, [2, 20]],
  ["`2g`, for both seats", "not tried", "95% finish", { preset: "2g" }, [1, 20]],
];
const UNSHAKEN = [ROWS[0]!, ROWS[1]!, ROWS[4]!];
const UNSHAKEN_TRIALS = 4;

async function thresholds(): Promise<Table> {
  const rows: Table["rows"] = [];
  for (const [skill, knownMs] of Object.entries(OBSERVERS_MS)) {
    const { trials } = await simulate({ game: "threshold", skills: [skill] });
    const foundMs = Number(trials[0]!.thresholdMs);
    rows.push([knownMs, foundMs.toFixed(1), (100 * Math.abs(foundMs / knownMs - 1)).toFixed(1)]);
  }
  return {
    title: "Threshold",
    method:
      "Each simulated observer plays a whole run of 50 answers in the room, and judges only the force that it is given. Target: within 5%.",
    head: ["Known threshold (ms)", "Recovered (ms)", "Error (%)"],
    rows,
  };
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Pairs differ in pace, so a cell is compared with the clean trials of the same seeds. */
function timeAgainst({ timesS, completed, trials }: Cell, clean: Cell): string {
  const ratio = mean(timesS) / mean(clean.timesS.slice(0, trials));
  return `${mean(timesS).toFixed(1)} s, ${ratio.toFixed(2)}x; ${completed} of ${trials} finish`;
}

const benchmark: Benchmark = async ({ quick }) => {
  const jobs = NETCODES.map((netcode, i): Job[] => [
    ...ROWS.map(([, , , condition, trials]) => ({
      condition: { ...condition, netcode },
      trials: quick ? 1 : trials[i]!,
    })),
    ...UNSHAKEN.map(([, , , condition]) => ({
      condition: { ...condition, netcode },
      trials: quick ? 1 : UNSHAKEN_TRIALS,
      skills: ["unshaken"],
    })),
  ]);
  const [references = [], adaptives = []] = await inProcesses<Job[], Cell[]>(CELL, jobs);
  const all = references.map((reference, row): [Cell, Cell] => [reference, adaptives[row]!]);
  const [pairs, unshaken] = [all.slice(0, ROWS.length), all.slice(ROWS.length)];
  const time = (cell: Cell, i: number): string => timeAgainst(cell, pairs[0]![i]!);
  const drops = ({ drops, timedOut, waiting }: Cell): string =>
    `${drops} (${timedOut}); ${(100 * waiting).toFixed(0)}%`;
  const { callUs, meanN, apartM } = await deviceAndRest(quick ? 10_000 : 1_000_000);
  return [
    {
      title: "Completion time",
      method:
        "Simulated, with the same bots and seeds. The bots are fitted so that reference gives the paper's times, and neither needs the other: [carrying](#carrying) has partners who do. " +
        "Each cell gives the mean, and that as a multiple of the same netcode's clean time with the same seeds. A trial that is not finished counts as 180 s. " +
        "The tcp row is what a WebSocket does with loss, and the other lossy rows model a datagram link.",
      head: ["Seat 2's link", "The paper's pairs", "reference", "adaptive", "Target for adaptive"],
      rows: ROWS.map(([name, paper, target], row) => [name, paper, ...pairs[row]!.map(time), target]),
    },
    {
      title: "Completion time without the fitted rule",
      method:
        "As above, but with `--skill unshaken`: the bots do not stop after a jolt. " +
        "That rule was fitted to make reference as slow as the paper's pairs, so this shows how much of the gain rests on it.",
      head: ["Seat 2's link", ...NETCODES],
      rows: unshaken.map((pair, row) => [
        UNSHAKEN[row]![0],
        ...pair.map((cell, i) => timeAgainst(cell, unshaken[0]![i]!)),
      ]),
    },
    {
      title: "Force jumps (N)",
      method:
        "The RMS change of force from one frame to the next, over both players. The paper calls the jumps at 30% loss severe. Target: at most half of reference there.",
      head: ["Seat 2's link", "reference", "adaptive", "Share"],
      rows: pairs.map(([reference, adaptive], row) => [
        ROWS[row]![0],
        ...[reference.forceJumpN.toFixed(3), adaptive.forceJumpN.toFixed(3)],
        (adaptive.forceJumpN / reference.forceJumpN).toFixed(2),
      ]),
    },
    {
      title: "Drops and waits",
      method:
        "The drops in all of a cell's trials, with those that ended a stall of over 10 s in brackets; then the share of the time in which the ring was waiting. Target: under tcp, no other drops.",
      head: ["Seat 2's link", "reference", "adaptive"],
      rows: pairs.map((pair, row) => [ROWS[row]![0], ...pair.map(drops)]),
    },
    {
      title: "The device call, and the ring at rest",
      method:
        "Under ring-30-400: the CPU time of `forceAt` during a carry (target: under 20 µs), and how far apart the two clients draw the ring once it rests (target: within 10 mm).",
      head: ["forceAt (µs)", "Its mean force (N)", "Apart at rest (mm)"],
      rows: [[callUs.toFixed(2), meanN.toFixed(1), (1000 * apartM).toFixed(1)]],
    },
    await thresholds(),
  ];
};

export default benchmark;

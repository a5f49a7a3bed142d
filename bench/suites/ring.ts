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

const ROWS: [name: string, paper: string, target: string, condition: Condition][] = [
  ["Clean link", "20.1 s", "no slower than reference", { preset: "ring-0" }],
  ["30% loss", "45.1 s, 2.24x", "1.1x", { preset: "ring-30" }],
  ["30% loss, 200 ms", "the last that they could manage", "1.25x", { preset: "ring-30-200" }],
  ["30% loss, 400 ms", "not possible", "95% finish, 1.5x", { preset: "ring-30-400" }],
  ["30% loss, tcp, 50 ms", "not tried", "95% finish", { links: ["clean", TCP] }],
];

async function thresholds(runs: number): Promise<Table> {
  const rows: Table["rows"] = [];
  for (const [skill, knownMs] of Object.entries(OBSERVERS_MS)) {
    const { trials } = await simulate({ game: "threshold", trials: runs, skills: [skill] });
    const found = trials.map(({ thresholdMs }) => Number(thresholdMs));
    const worst = Math.max(...found.map((foundMs) => Math.abs(foundMs / knownMs - 1)));
    rows.push([knownMs, found.map((foundMs) => foundMs.toFixed(1)).join(", "), (100 * worst).toFixed(1)]);
  }
  return {
    title: "Threshold",
    method:
      "Simulated observers play whole runs of 50 answers in the room, and judge only the force that they are given. Target: within 5%.",
    head: ["Known threshold (ms)", "Recovered (ms)", "Largest error (%)"],
    rows,
  };
}

const timeAgainst = (cell: Cell, clean: Cell): string =>
  `${cell.completionS.toFixed(1)} s, ${(cell.completionS / clean.completionS).toFixed(2)}x; ${cell.completed} of ${cell.trials} finish`;

export async function withoutJoltRule(trials: number): Promise<Table> {
  const rows = [ROWS[0]!, ROWS[1]!, ROWS[4]!];
  const jobs = rows.flatMap(([, , , condition]) =>
    NETCODES.map((netcode): Job => ({ condition: { ...condition, netcode }, trials, skills: ["unshaken"] })),
  );
  const cells = await inProcesses<Job, Cell>(CELL, jobs);
  return {
    title: "Completion time without the fitted rule",
    method:
      `Simulated: ${trials} trials a cell, as above, but with \`--skill unshaken\`: the bots do not stop after a jolt. ` +
      "That rule was fitted to make reference as slow as the paper's pairs, so this shows how much of the gain rests on it.",
    head: ["Seat 2's link", ...NETCODES],
    rows: rows.map(([name], row) => [name, ...[0, 1].map((i) => timeAgainst(cells[2 * row + i]!, cells[i]!))]),
  };
}

const benchmark: Benchmark = async ({ quick }) => {
  const trials = quick ? 1 : 30;
  const jobs = ROWS.flatMap(([, , , condition]): Job[] => [
    { condition: { ...condition, netcode: "reference" }, trials },
    { condition: { ...condition, netcode: "adaptive" }, trials },
  ]);
  const cells = await inProcesses<Job, Cell>(CELL, jobs);
  const pairs = ROWS.map((_, row) => cells.slice(2 * row, 2 * row + 2) as [Cell, Cell]);
  const time = (cell: Cell, i: number): string => timeAgainst(cell, cells[i]!);
  const drops = ({ drops, timedOut, waiting }: Cell): string =>
    `${drops} (${timedOut}); ${(100 * waiting).toFixed(0)}%`;
  const { callUs, meanN, apartM } = await deviceAndRest(quick ? 10_000 : 1_000_000);
  return [
    {
      title: "Completion time",
      method:
        `Simulated: ${trials} trials a cell, with the same bots and seeds. The bots are fitted so that reference gives the paper's times. ` +
        "Each cell gives the mean, and that as a multiple of the same netcode's clean time. A trial that is not finished counts as 180 s. " +
        "Only the tcp row is what a WebSocket does with loss: the other lossy rows model a datagram link, which no transport of ours has yet.",
      head: ["Seat 2's link", "The paper's pairs", "reference", "adaptive", "Target for adaptive"],
      rows: ROWS.map(([name, paper, target], row) => [name, paper, ...pairs[row]!.map(time), target]),
    },
    await withoutJoltRule(quick ? 1 : 10),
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
    await thresholds(quick ? 1 : 3),
  ];
};

export default benchmark;

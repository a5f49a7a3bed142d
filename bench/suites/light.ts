import { mean } from "simple-statistics";
import type { LoadOptions } from "../../loadtest/load/options.ts";
import type { Moment } from "../../loadtest/load/result.ts";
import { loadTest } from "../../loadtest/load/run.ts";
import type { Benchmark } from "../benchmark.ts";

const FULL = { rooms: 10, seconds: 12, turns: 1 };
const QUICK = { rooms: 8, seconds: 6, turns: 1 };
const TARGET = 6;
/** The countdown is over by then, and the code is compiled. */
const SETTLE_S = 6;
const PRESET = "wifi-home";

/** Returns the seconds of a run in which its rooms were in full play. */
async function run(options: Partial<LoadOptions>, seconds: number): Promise<Moment[]> {
  const links = [{ link: PRESET } as const];
  const result = await loadTest({ game: "fire", links, workers: 1, durationS: SETTLE_S + seconds, ...options });
  if (result.errors > 0) throw new Error(`A run had errors: ${Object.keys(result.causes).join("; ")}`);
  return result.timeline.filter(({ atS }, _, all) => atS > all.at(-1)!.atS - seconds).slice(0, -1);
}

const perCore = (moments: Moment[]): number =>
  100 / mean(moments.map(({ generatorCpuPercent, playing }) => generatorCpuPercent / playing));

const light: Benchmark = async ({ quick }) => {
  const { rooms, seconds, turns } = quick ? QUICK : FULL;
  const contenders = [
    { label: "Full bots", rooms, fullRooms: rooms },
    { label: "Light clients", rooms, fullRooms: 0 },
    { label: "Light clients", rooms: TARGET * rooms, fullRooms: 0 },
  ].map((it) => ({ ...it, moments: [] as Moment[] }));
  for (let turn = 0; turn < turns; turn++)
    for (const { rooms, fullRooms, moments } of turn % 2 ? contenders.toReversed() : contenders)
      moments.push(...(await run({ rooms, fullRooms }, seconds)));
  const rows = contenders.map(({ label, rooms, moments }) => {
    const usual = (figure: (moment: Moment) => number | undefined): number =>
      mean(moments.flatMap((moment) => figure(moment) ?? []));
    const both = (up: number, down: number, digits: number): string =>
      `${up.toFixed(digits)} / ${down.toFixed(digits)}`;
    return [
      ...[label, rooms, Math.round(perCore(moments)), (perCore(moments) / perCore(contenders[0]!.moments)).toFixed(1)],
      ((10 * usual(({ server }) => server?.cpuPercent)) / rooms).toFixed(2),
      both(
        usual((it) => it.upMessagesPerS),
        usual((it) => it.downMessagesPerS),
        1,
      ),
      both(
        usual((it) => it.upBytesPerS),
        usual((it) => it.downBytesPerS),
        0,
      ),
      usual((it) => it.generatorLagMs?.p95).toFixed(0),
      moments.reduce((sum, { refusals, lostReplays }) => sum + refusals + lostReplays, 0),
    ];
  });
  return [
    {
      title: "Light clients and full bots",
      method:
        `\`loadTest\` plays the fire game on \`${PRESET}\` links over loopback, from one worker. The rows take turns, and each plays for ${turns * seconds} s, after the countdown. ` +
        `Clients for a core come from the worker's CPU time, with its links and its measuring. Target: ${TARGET} times the full bots, in the last row. ` +
        "The first two rows show how alike the two load a server. Its CPU is for each room and second, and messages and bytes are for each client and second. " +
        "A light client draws and simulates nothing, so it judges no play, and its tapes take a few seconds to record before each run.",
      head: [
        "Players",
        "Rooms",
        "Clients for a core",
        "Times the bots",
        "Server CPU (ms)",
        "Messages up / down",
        "Bytes up / down",
        "Worker's lag, p95 (ms)",
        "Refused or lost",
      ],
      rows,
    },
  ];
};
export default light;

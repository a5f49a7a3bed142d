import { mean, median, quantile, sum } from "simple-statistics";
import type { Benchmark, Table } from "../benchmark.ts";
import { STOCK_HZ } from "../cost/flat.ts";
import { peopleIn } from "../crowd/people.ts";
import { type Round, ServedCrowd } from "../crowd/served.ts";
import type { Kind } from "../crowd/server.ts";
import { VIEW_M } from "../crowd/stock.ts";
import { DELAY_MS, type Drawn, type Job, WATCHERS, type Watched } from "../crowd/watch.ts";
import { against } from "../markdown.ts";
import { inProcesses } from "../pool.ts";
import { RELEASE, releaseFolder } from "../release.ts";

const PLAYERS = 100;
const SIDES_M = [40, 10];
const CHURN = { players: 64, sideM: 40, joinsPerS: 10 };
const FULL = { turns: 3, ms: 2000, seconds: 8 };
const QUICK = { turns: 1, ms: 2000, seconds: 3 };
type Size = typeof FULL;

const VERSIONS = ["lagroom", "release"] as const;
const KINDS: Kind[] = [...VERSIONS, "stock"];
const watchAll = (jobs: Job[], most?: number): Promise<Watched[]> =>
  inProcesses(new URL("../crowd/watch.ts", import.meta.url), jobs, most);

/** One version's result. Its turns draw the same, and differ only in their CPU time. */
const middleOf = (runs: Watched[][], version: number): Watched => ({
  ...runs[0]![version]!,
  frameMs: median(runs.map((run) => run[version]!.frameMs)),
});

async function servers({ turns, ms }: Size): Promise<Table[]> {
  const crowds = await Promise.all(KINDS.map((kind) => ServedCrowd.start(kind, PLAYERS)));
  const rows = [];
  for (const sideM of SIDES_M) {
    const people = peopleIn(sideM, PLAYERS);
    // An unmeasured round lets the compiler warm up.
    if (sideM === SIDES_M[0]) for (const crowd of crowds) await crowd.round(people, ms / 2);
    const rounds = crowds.map((): Round[] => []);
    for (let turn = 0; turn < turns; turn++)
      for (const [i, crowd] of crowds.entries()) rounds[i]!.push(await crowd.round(people, ms));
    const each = (cell: (rounds: Round[]) => string): string => rounds.map(cell).join(" / ");
    const kilobytes = (rounds: Round[]): number => median(rounds.map(({ bytesDown }) => bytesDown)) / PLAYERS / 1000;
    const [ours = [], , stock = []] = rounds;
    rows.push([
      sideM,
      each((it) => median(it.map(({ cpuMs }) => cpuMs)).toFixed(0)),
      against(median(ours.map(({ cpuMs }, turn) => cpuMs / stock[turn]!.cpuMs)), 0.33),
      each((it) => (it === ours ? against(kilobytes(it), 7) : kilobytes(it).toFixed(1))),
      each((it) => (median(it.map(({ bytesUp }) => bytesUp)) / PLAYERS).toFixed(0)),
      each((it) => (100 * median(it.map(({ played }) => played))).toFixed(0)),
    ]);
  }
  for (const crowd of crowds) await crowd.stop();
  const method =
    `Each player replays a recording of a person at 72 frames a second while strolling in a circle, over loopback WebSockets, in a plain room with \`MotionPlugin\`. ` +
    `Three figures are Lagroom / ${RELEASE} / stock Colyseus, which has float32 fields at ${STOCK_HZ} Hz and a \`StateView\` of ${VIEW_M} m, and so shows nobody beyond that. ` +
    `Each server has a process of its own, and they take ${turns} turns of ${ms / 1000} s; figures are medians. Bytes are each client's, with WebSocket framing. ` +
    "The CPU figures hold only if the machine let the players keep up with nearly all their frames. Targets: 0.33 of stock's CPU, and 7 KB/s down.";
  const head = ["Square (m)", "Server CPU (ms/s)", "Of stock's", "Down (KB/s)", "Up (B/s)", "Frames played (%)"];
  return [{ title: `${PLAYERS} players in one room`, method, head, rows }];
}

async function clients({ turns, seconds }: Size): Promise<Table[]> {
  const pairs = [];
  for (const sideM of SIDES_M) {
    const runs = [];
    // They run one at a time, since a process's CPU time rises while its compiler's threads compete with another's.
    const jobs = VERSIONS.map((version) => ({ version, players: PLAYERS, sideM, seconds, joinsPerS: 0 }));
    for (let turn = 0; turn < turns; turn++) runs.push(await watchAll(jobs, 1));
    pairs.push({ sideM, ours: middleOf(runs, 0), release: middleOf(runs, 1) });
  }
  const drawnRow = (name: string, { errorsM, roughness }: Drawn, all: Drawn[]): string[] => [
    name,
    ((100 * errorsM.length) / sum(all.map((it) => it.errorsM.length))).toFixed(0),
    (100 * mean(errorsM)).toFixed(1),
    (100 * quantile(errorsM, 0.95)).toFixed(1),
    Math.sqrt(roughness[0] / roughness[1]).toFixed(2),
  ];
  return [
    {
      title: "A client's frame",
      method:
        `The same crowds in virtual time, on ${DELAY_MS} ms links, for ${seconds} s. ${WATCHERS} players read every message and work out every avatar in each frame. ` +
        `Their CPU time for both, less that of reading it, is divided by their frames: the median of ${turns} turns. Target: half of ${RELEASE}'s.`,
      head: ["Square (m)", "Lagroom (ms)", `${RELEASE} (ms)`, "Ratio"],
      rows: pairs.map(({ sideM, ours, release }) => [
        sideM,
        ours.frameMs.toFixed(2),
        release.frameMs.toFixed(2),
        against(ours.frameMs / release.frameMs, 0.5),
      ]),
    },
    {
      title: "What the tiers cost",
      method:
        "A drawn hand's distance from where it is at that moment, in the same runs. Roughness is the RMS second difference, as a multiple of the real hand's. " +
        `An avatar counts as changing for 0.6 s after its tier has changed. ${RELEASE} sends everyone at the full rate.`,
      head: ["Square (m)", "Tier", "Avatars (%)", "Mean (cm)", "p95 (cm)", "Roughness"],
      rows: pairs.flatMap(({ sideM, ours: { tiers }, release }) => [
        ...["First", "Second", "Third", "Changing"].map((name, i) => [sideM, ...drawnRow(name, tiers[i]!, tiers)]),
        [sideM, ...drawnRow(RELEASE, release.tiers[0]!, release.tiers)],
      ]),
    },
  ];
}

async function joins({ seconds }: Size): Promise<Table[]> {
  const results = await watchAll(
    VERSIONS.flatMap((version) => [0, CHURN.joinsPerS].map((joinsPerS) => ({ ...CHURN, version, seconds, joinsPerS }))),
  );
  return [
    {
      title: "Joins and leaves",
      method: `Bytes down to a player who stays, in virtual time, while ${CHURN.joinsPerS} of ${CHURN.players} players leave and as many join in each second. Target: 1.2.`,
      head: ["Server", "No joins (KB/s)", "With joins (KB/s)", "Ratio"],
      rows: ["Lagroom", RELEASE].map((name, i) => {
        const [calm, busy] = [results[2 * i]!.bytesDown, results[2 * i + 1]!.bytesDown];
        return [
          name,
          (calm / 1000).toFixed(1),
          (busy / 1000).toFixed(1),
          against(busy / calm, i === 0 ? 1.2 : Infinity),
        ];
      }),
    },
  ];
}

const crowd: Benchmark = async ({ quick, only = "" }) => {
  releaseFolder();
  const tables = [];
  for (const [name, part] of Object.entries({ servers, clients, joins }))
    if (new RegExp(only).test(name)) tables.push(...(await part(quick ? QUICK : FULL)));
  return tables;
};
export default crowd;

import { median } from "simple-statistics";
import type { PresetName } from "../../impairment/preset-name.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { BODIES, PLAYERS } from "../cost/blocks.ts";
import type { Round } from "../cost/contender.ts";
import { cells, HEAD, middle, tapesOf, UNITS, warmed } from "../cost/rounds.ts";
import { recordReleaseTape } from "../cost/tape.ts";
import { against } from "../markdown.ts";
import { RELEASE } from "../release.ts";
import { fell } from "../tower/fall.ts";

/** The share of CPU varies from 0.4 to 0.7 between turns, so it takes this many for a steady median. */
const FULL = { blocks: 900, rooms: 3, turns: 9 };
const QUICK = { blocks: 100, rooms: 1, turns: 1 };
const BLOCKS = { game: "blocks" };
const TAPE_MS = 11_000;
const ROUND_MS = 4000;
/** In these turns the servers are still compiling their code. The first weighs their memory. */
const FIRST_TURNS = 2;
/** Every preset of a real link, and the worst of each paper's. */
const PRESETS: PresetName[] = [
  ...(["clean", "fibre", "cable", "dsl", "wifi-home", "wifi-congested", "5g", "lte", "3g", "2g", "satellite"] as const),
  ...(["fire-5", "ring-30-400", "cubes-60-100", "balloon-500-500", "race-500"] as const),
];
const LINKS: [PresetName, PresetName][] = [
  ...PRESETS.map((name): [PresetName, PresetName] => [name, name]),
  ["clean", "2g"],
];

async function tower(blocks: number, only: RegExp): Promise<Table[]> {
  const rows = [];
  for (const links of LINKS.filter((pair) => only.test(`tower ${pair.join(" ")}`))) {
    const { moved, lost, refusals, upBytes, downBytes, worstTripMs, errorM, settledMs } = await fell({ blocks, links });
    const figures = [upBytes / 1000, downBytes / 1000, worstTripMs / 1000, errorM, settledMs / 1000];
    rows.push([...links, moved, lost, refusals, ...figures.map((value) => value.toFixed(value < 10 ? 2 : 0))]);
  }
  const method =
    "One player throws a heavy ball at the tower's base while another watches, in virtual time. " +
    "Bytes are the most that either client sent or got in any second, without WebSocket framing. The trip is the longest round trip that either measured. " +
    "Error is the mean distance between a block in the two views over the first 5 s, so it includes the links' delay. " +
    "The last column is the time until both views have every block at rest exactly where the server has it. " +
    "Targets: nobody is disconnected, at most 100 KB/s each way or what the link allows, and all views end the same.";
  const head = ["Thrower", "Watcher", "Blocks moved", "Disconnected", "Refused", "Up (KB/s)", "Down (KB/s)"];
  head.push("Trip (s)", "Error (m)", "Same after (s)");
  return rows.length > 0 ? [{ title: `A tower of ${blocks} blocks`, method, head, rows }] : [];
}

async function crowded({ rooms, turns }: typeof FULL): Promise<Table> {
  const today = await warmed("lagroom", BLOCKS, await tapesOf(BLOCKS, [1], TAPE_MS), rooms);
  const release = await warmed("release", BLOCKS, await tapesOf(BLOCKS, [1], TAPE_MS, recordReleaseTape), rooms);
  const [ours, theirs]: [Round[], Round[]] = [[], []];
  for (let turn = 0; turn < FIRST_TURNS + turns; turn++) {
    today.weighs = release.weighs = turn === 0;
    ours.push(await today.round(rooms, ROUND_MS));
    theirs.push(await release.round(rooms, ROUND_MS));
  }
  await Promise.all([today, release].map(({ server }) => server.stop()));
  const shares = ours.map(({ cpuMs }, turn) => cpuMs / theirs[turn]!.cpuMs);
  const cpu = median(shares.slice(FIRST_TURNS));
  for (const rounds of [ours, theirs]) {
    const { roomMb } = rounds.splice(0, FIRST_TURNS)[0]!;
    for (const round of rounds) round.roomMb = roomMb;
  }
  const [up, down] = (["bytesUp", "bytesDown"] as const).map((key) => middle(ours, key) / middle(theirs, key));
  return {
    title: `${PLAYERS} players and ${BODIES} bodies`,
    method: `Every player throws blocks in among the next one's, without a pause. Each version's own clients are recorded, and replayed in ${rooms} rooms as under [cost](#cost), in ${turns} turns after ${FIRST_TURNS} in which the servers compile their code. In the very first, the share of CPU is ${shares[0]!.toFixed(2)}. This is a [busy room](motion.md#busy-rooms), so the worst error is that of a far avatar. ${UNITS} Target: half of ${RELEASE}'s CPU and bytes down.`,
    head: ["Server", ...HEAD],
    rows: [
      ["Lagroom", ...cells(ours)],
      [`Lagroom ${RELEASE}`, ...cells(theirs)],
      ["Share", against(cpu, 0.5), up!.toFixed(2), against(down!, 0.5), ...HEAD.slice(3).map(() => "")],
    ],
  };
}

const bodies: Benchmark = async ({ quick, only = "" }) => {
  const [size, chosen] = [quick ? QUICK : FULL, new RegExp(only)];
  return [...(await tower(size.blocks, chosen)), ...(chosen.test("cost") ? [await crowded(size)] : [])];
};
export default bodies;

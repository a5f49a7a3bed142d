import { median } from "simple-statistics";
import type { Benchmark, Table } from "../benchmark.ts";
import type { Round } from "../cost/contender.ts";
import { cells, FIRE, HEAD, middle, tapesOf, UNITS, warmed } from "../cost/rounds.ts";
import type { Kind } from "../cost/server.ts";
import { recordReleaseTape } from "../cost/tape.ts";
import { against } from "../markdown.ts";
import { RELEASE } from "../release.ts";

/** The bots throw and then spray, each for about two seconds. A turn covers both, since they cost differently. */
const FULL = { rooms: 100, turns: 5, ms: 4000, seeds: [1, 2, 3], tapeMs: 30_000 };
const QUICK = { rooms: 10, turns: 1, ms: 1000, seeds: [1], tapeMs: 20_000 };

const LABELS: Record<Kind, string> = {
  floor: "Bare `ws`, no game: the floor",
  compact: "Compact stock",
  plain: "Plain stock",
  lagroom: "Lagroom",
  release: `Lagroom ${RELEASE}`,
};

function targets({ lagroom, plain, release }: Partial<Record<Kind, Round[]>>): Table {
  const rows: Table["rows"] = [];
  const add = (name: string, most: number, value: number): unknown =>
    rows.push([name, most.toFixed(2), against(value, most)]);
  if (lagroom && plain)
    add("CPU, of plain stock's", 0.5, median(lagroom.map(({ cpuMs }, turn) => cpuMs / plain[turn]!.cpuMs)));
  if (lagroom && release) {
    add(`Bytes up, of ${RELEASE}'s`, 1, middle(lagroom, "bytesUp") / middle(release, "bytesUp"));
    add(`Bytes down, of ${RELEASE}'s`, 1, middle(lagroom, "bytesDown") / middle(release, "bytesDown"));
  }
  if (lagroom) add("Memory for each room (MB)", 0.3, middle(lagroom, "roomMb"));
  const method = "The share of CPU is the median of the shares within a turn.";
  return { title: "Against the targets", method, head: ["Figure", "At most", "Lagroom"], rows };
}

const cost: Benchmark = async ({ quick, only = "" }) => {
  const { rooms, turns, ms, seeds, tapeMs } = quick ? QUICK : FULL;
  const tapes = await tapesOf(FIRE, seeds, tapeMs);
  const entries = [];
  for (const kind of (Object.keys(LABELS) as Kind[]).filter((name) => new RegExp(only).test(name))) {
    const own = kind === "release" ? await tapesOf(FIRE, seeds, tapeMs, recordReleaseTape) : tapes;
    const contender = await warmed(kind, FIRE, own, rooms);
    const first = await contender.round(rooms, ms);
    contender.weighs = false;
    entries.push({ kind, label: LABELS[kind], contender, first, rounds: [] as Round[] });
  }
  for (let turn = 0; turn < turns; turn++)
    for (const { contender, first, rounds } of turn % 2 ? entries.toReversed() : entries)
      rounds.push({ ...(await contender.round(rooms, ms)), roomMb: first.roomMb });
  const idle = [];
  for (const { kind, label, contender } of entries) {
    if (kind === "plain" || kind === "lagroom")
      idle.push([label, (await contender.round(rooms, ms, true)).cpuMs.toFixed(3)]);
    await contender.server.stop();
  }
  return [
    {
      title: `The fire room and stock Colyseus, at ${rooms} rooms`,
      method:
        "Bots play in virtual time, and their motion (a head and two hands) is replayed over loopback WebSockets in each server's own format. Stock clients and 0.1.0 send it at 30 Hz, and Lagroom at its default 15 Hz, from which [its drawn hands are nearer](#motion). " +
        "Plain stock has object messages, float32 fields and a 60 Hz Rapier world. Compact stock has `defineInput`, 16-bit fields and `setFixedTimestep`. Neither has rules or checks. " +
        "The floor reads each frame and sends four bytes at each tick, 15 times a second. " +
        `Each server has a process of its own, and they take ${turns} turns of ${ms / 1000} s; figures are medians. ` +
        `A turn before those weighs the memory, which makes each server compile its code again. Its CPU has the last column. ${UNITS} ` +
        "Bytes include WebSocket framing. Pose age is the mean time from a player's frame to another's client, and error is the worst seen. " +
        "Lagroom's clients aim their frames at the server's ticks; stock clients spread theirs evenly. " +
        "Refusals would show a replay that had lost its place.",
      head: ["Server", ...HEAD, "CPU while compiling (ms)"],
      rows: entries.map(({ label, first, rounds }) => [label, ...cells(rounds), first.cpuMs.toFixed(2)]),
    },
    targets(Object.fromEntries(entries.map(({ kind, rounds }) => [kind, rounds]))),
    {
      title: "Idle rooms",
      method: `${rooms} rooms whose players are connected but send no poses. Lagroom's clients still set their clocks once a second.`,
      head: ["Server", "CPU (ms)"],
      rows: idle,
    },
  ];
};
export default cost;

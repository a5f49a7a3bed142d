import { mean, median, sum } from "simple-statistics";
import { GAME_NAMES } from "../../rooms/index.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { BODIES, PLAYERS } from "../cost/blocks.ts";
import { Contender, type Round } from "../cost/contender.ts";
import type { Kind } from "../cost/server.ts";
import type { Subject } from "../cost/subjects.ts";
import { recordTape, type Tape } from "../cost/tape.ts";

const FULL = { rooms: 100, few: 30, many: 300, crowded: 5, turns: 5, ms: 3000, seeds: [1, 2, 3], tapeMs: 30_000 };
const QUICK = { rooms: 10, few: 3, many: 30, crowded: 1, turns: 1, ms: 1000, seeds: [1], tapeMs: 20_000 };
const SHORT_TAPE_MS = 12_000;
/** Sixteen clients with physics are slow to record. */
const CROWDED_TAPE_MS = 9000;
/** What a process may spend on its rooms in a second. The rest of its core is for joins, collections and bursts. */
const BUDGET_MS = 600;
type Size = typeof FULL;

const FIRE: Subject = { game: "fire" };
const CONTENDERS = {
  floor: ["Bare `ws`, no game: the floor", "floor", FIRE],
  empty: ["An empty Colyseus room", "empty", FIRE],
  plain: ["Plain stock", "plain", FIRE],
  compact: ["Compact stock", "compact", FIRE],
  ours: ["Lagroom", "lagroom", FIRE],
  paired: ["Lagroom, `samplesPerFrame: 2`", "lagroom", { ...FIRE, samplesPerFrame: 2 }],
} satisfies Record<string, [label: string, Kind, Subject]>;
type Name = keyof typeof CONTENDERS;
const NAMES = Object.keys(CONTENDERS) as Name[];

const HEAD = [
  "CPU (ms)",
  "Up (B/s)",
  "Down (B/s)",
  "Pose age (ms)",
  "Error (mm / °)",
  "Memory (MB)",
  "Refused",
  "Rooms for a core",
];
const UNITS =
  "CPU is the server's for each room and second, bytes are each client's, and memory is the live memory that a room adds. " +
  `Rooms for a core are those that would take ${BUDGET_MS / 10}% of it at that cost.`;

const middle = (rounds: Round[], key: Exclude<keyof Round, "agesMs">): number => median(rounds.map((it) => it[key]));
const ageMs = (rounds: Round[]): number => median(rounds.map(({ agesMs }) => (agesMs.length ? mean(agesMs) : NaN)));

function cells(rounds: Round[]): (string | number)[] {
  const worst = (key: "errorMm" | "errorDegrees"): string => Math.max(...rounds.map((it) => it[key])).toFixed(2);
  const posed = rounds.every(({ agesMs }) => agesMs.length > 0);
  return [
    middle(rounds, "cpuMs").toFixed(2),
    Math.round(middle(rounds, "bytesUp")),
    Math.round(middle(rounds, "bytesDown")),
    posed ? ageMs(rounds).toFixed(1) : "",
    posed ? `${worst("errorMm")} / ${worst("errorDegrees")}` : "",
    middle(rounds, "roomMb").toFixed(2),
    sum(rounds.map(({ refusals }) => refusals)),
    Math.floor(BUDGET_MS / middle(rounds, "cpuMs")),
  ];
}

async function tapesOf(subject: Subject, { seeds, tapeMs }: Size): Promise<Tape[]> {
  const tapes = [];
  for (const seed of seeds) tapes.push(await recordTape(subject, seed, tapeMs));
  return tapes;
}

/** Plays an unmeasured round first, so that the compiler has warmed up. */
async function warmed(kind: Kind, subject: Subject, tapes: Tape[], rooms: number): Promise<Contender> {
  const contender = await Contender.start(kind, subject, tapes);
  await contender.round(rooms, 1000);
  return contender;
}

async function sideBySide(size: Size, tapes: Tape[]): Promise<Table[]> {
  const { rooms, turns, ms } = size;
  const entries = [];
  for (const name of NAMES) {
    const [label, kind, subject] = CONTENDERS[name];
    const own = subject === FIRE ? tapes : await tapesOf(subject, size);
    entries.push({ name, label, contender: await warmed(kind, subject, own, rooms), rounds: [] as Round[] });
  }
  for (let turn = 0; turn < turns; turn++)
    for (const { contender, rounds } of turn % 2 ? entries.toReversed() : entries)
      rounds.push(await contender.round(rooms, ms));
  const idle = [];
  for (const { name, label, contender } of entries) {
    if (name === "plain" || name === "ours")
      idle.push([label, (await contender.round(rooms, ms, true)).cpuMs.toFixed(3)]);
    await contender.server.stop();
  }
  return [
    {
      title: `The fire room and stock Colyseus, at ${rooms} rooms`,
      method:
        "Bots play in virtual time, and their motion (a head and two hands at 30 Hz) is replayed over loopback WebSockets in each server's own format. " +
        "Plain stock has object messages, float32 fields and a 60 Hz Rapier world. Compact stock has `defineInput`, 16-bit fields and `setFixedTimestep`. Neither has rules or checks. " +
        "The floor reads each frame and sends four bytes at each tick, and the empty room does the same through Colyseus. " +
        `Each server has a process of its own, and they take ${turns} turns of ${ms / 1000} s; figures are medians. ${UNITS} ` +
        "Bytes include WebSocket framing. Pose age is the mean time from a player's frame to another's client, and error is the worst seen. " +
        "Lagroom's clients aim their frames at the server's ticks; stock clients spread theirs evenly. " +
        "Refusals would show a replay that had lost its place.",
      head: ["Server", ...HEAD],
      rows: entries.map(({ label, rounds }) => [label, ...cells(rounds)]),
    },
    targets(Object.fromEntries(entries.map(({ name, rounds }) => [name, rounds])) as Record<Name, Round[]>),
    {
      title: "Idle rooms",
      method: `${rooms} rooms whose players are connected but send no poses. Lagroom's clients still set their clocks once a second.`,
      head: ["Server", "CPU (ms)"],
      rows: idle,
    },
  ];
}

function targets(rounds: Record<Name, Round[]>): Table {
  const cheaper = middle(rounds.plain, "cpuMs") < middle(rounds.compact, "cpuMs") ? rounds.plain : rounds.compact;
  const cpuShare = (ours: Round[], floor: (turn: number) => number): number =>
    median(ours.map(({ cpuMs }, turn) => (cpuMs - floor(turn)) / (cheaper[turn]!.cpuMs - floor(turn))));
  const rows: [string, number, (ours: Round[]) => number][] = [
    ["CPU, as a share of the cheaper stock room's", 1 / 2, (ours) => cpuShare(ours, () => 0)],
    ["CPU above the floor, likewise", 1 / 3, (ours) => cpuShare(ours, (turn) => rounds.floor[turn]!.cpuMs)],
    [
      "Bytes down, of the compact room's",
      1 / 3,
      (ours) => middle(ours, "bytesDown") / middle(rounds.compact, "bytesDown"),
    ],
    ["Bytes up, of the compact room's", 1 / 2, (ours) => middle(ours, "bytesUp") / middle(rounds.compact, "bytesUp")],
    ["Pose age, of the plain room's", 1, (ours) => ageMs(ours) / ageMs(rounds.plain)],
    ["Memory for each room (MB)", 0.3, (ours) => middle(ours, "roomMb")],
  ];
  return {
    title: "Against the targets",
    method:
      "CPU shares are medians of the shares within a turn. Two samples in a frame halve the frames, so they can go below the floor. The empty room shows what it costs only to take these frames and send a patch at each tick.",
    head: ["Figure", "At most", CONTENDERS.ours[0], CONTENDERS.paired[0], CONTENDERS.empty[0]],
    rows: rows.map(([name, most, figure]) => [
      name,
      most.toFixed(2),
      ...[rounds.ours, rounds.paired]
        .map(figure)
        .map((value) => `${value.toFixed(2)}${value <= most ? "" : " (missed)"}`),
      name.startsWith("CPU") ? figure(rounds.empty).toFixed(2) : "",
    ]),
  };
}

async function growth({ few, many, ms, turns }: Size, tapes: Tape[]): Promise<Table> {
  const contender = await warmed("lagroom", FIRE, tapes, few);
  const [small, large]: [Round[], Round[]] = [[], []];
  for (let turn = 0; turn < turns / 2; turn++) {
    small.push(await contender.round(few, ms));
    large.push(await contender.round(many, ms));
  }
  await contender.server.stop();
  // Resident memory seldom shrinks, so only the first turn shows what the smaller number needs.
  const [lowMb, highMb] = [small[0]!.residentMb, large[0]!.residentMb];
  return {
    title: "Growth",
    method: `The fire room. Target: no figure for a room rises with their number, and resident memory grows by at most 0.3 MB for each.`,
    head: ["Rooms", ...HEAD, "Resident (MB)", "For each added room"],
    rows: [
      [few, ...cells(small), lowMb.toFixed(0), ""],
      [many, ...cells(large), highMb.toFixed(0), ((highMb - lowMb) / (many - few)).toFixed(2)],
    ],
  };
}

async function otherRooms(size: Size): Promise<Table> {
  const rows = [];
  for (const game of [...GAME_NAMES.filter((name) => name !== "fire"), "blocks" as const]) {
    const rooms = game === "blocks" ? size.crowded : size.rooms;
    const tapes = await tapesOf(
      { game },
      { ...size, seeds: [1], tapeMs: game === "blocks" ? CROWDED_TAPE_MS : SHORT_TAPE_MS },
    );
    const contender = await warmed("lagroom", { game }, tapes, rooms);
    rows.push([game, tapes[0]!.parts.length, rooms, ...cells([await contender.round(rooms, size.ms)])]);
    await contender.server.stop();
  }
  return {
    title: "The other rooms",
    method: `Measured in the same way, in one turn each. \`blocks\` is the example's room with ${BODIES} bodies, whose ${PLAYERS} players all throw blocks in among each other's.`,
    head: ["Room", "Players", "Rooms", ...HEAD],
    rows,
  };
}

const cost: Benchmark = async ({ quick }) => {
  const size = quick ? QUICK : FULL;
  const tapes = await tapesOf(FIRE, size);
  return [...(await sideBySide(size, tapes)), await growth(size, tapes), await otherRooms(size)];
};
export default cost;

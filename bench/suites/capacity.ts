import { GAME_NAMES } from "../../rooms/index.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import { BODIES, PLAYERS } from "../cost/blocks.ts";
import type { Round } from "../cost/contender.ts";
import { cells, FIRE, HEAD, tapesOf, UNITS, warmed } from "../cost/rounds.ts";

const FULL = { rooms: 100, few: 30, many: 300, crowded: 5, turns: 2, ms: 2000 };
const QUICK = { rooms: 10, few: 3, many: 30, crowded: 1, turns: 1, ms: 1000 };
const FIRE_TAPE_MS = 30_000;
const SHORT_TAPE_MS = 15_000;
/** Sixteen clients with physics are slow to record. */
const CROWDED_TAPE_MS = 12_000;
type Size = typeof FULL;

async function growth({ few, many, ms, turns }: Size): Promise<Table> {
  const tapes = await tapesOf(FIRE, [1, 2, 3], FIRE_TAPE_MS);
  const contender = await warmed("lagroom", FIRE, tapes, few);
  const [small, large]: [Round[], Round[]] = [[], []];
  for (let turn = 0; turn < turns; turn++) {
    small.push(await contender.round(few, ms));
    large.push(await contender.round(many, ms));
  }
  await contender.server.stop();
  // Resident memory seldom shrinks, so only the first turn shows what the smaller number needs.
  const [lowMb, highMb] = [small[0]!.residentMb, large[0]!.residentMb];
  return {
    title: "Growth",
    method: `The fire room, measured as under [cost](#cost). ${UNITS} Target: no figure for a room rises with their number, and resident memory grows by at most 0.3 MB for each.`,
    head: ["Rooms", ...HEAD, "Resident (MB)", "For each added room"],
    rows: [
      [few, ...cells(small), lowMb.toFixed(0), ""],
      [many, ...cells(large), highMb.toFixed(0), ((highMb - lowMb) / (many - few)).toFixed(2)],
    ],
  };
}

async function otherRooms(size: Size, only: RegExp): Promise<Table> {
  const rows = [];
  for (const game of [...GAME_NAMES.filter((name) => name !== "fire"), "blocks" as const]) {
    if (!only.test(game)) continue;
    const rooms = game === "blocks" ? size.crowded : size.rooms;
    const tapes = await tapesOf({ game }, [1], game === "blocks" ? CROWDED_TAPE_MS : SHORT_TAPE_MS);
    const contender = await warmed("lagroom", { game }, tapes, rooms);
    rows.push([game, tapes[0]!.parts.length, rooms, ...cells([await contender.round(rooms, size.ms)])]);
    await contender.server.stop();
  }
  return {
    title: "The other rooms",
    method: `Measured in the same way, in one turn each. \`blocks\` is a plain room with ${BODIES} bodies, whose ${PLAYERS} players all throw blocks in among each other's.`,
    head: ["Room", "Players", "Rooms", ...HEAD],
    rows,
  };
}

const capacity: Benchmark = async ({ quick, only = "" }) => {
  const size = quick ? QUICK : FULL;
  const pattern = new RegExp(only);
  return [...(pattern.test("fire") ? [await growth(size)] : []), await otherRooms(size, pattern)];
};
export default capacity;

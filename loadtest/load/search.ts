import { z } from "zod";
import { parse } from "../../core/parse.ts";
import { type LoadOptions, MOST_ROOMS, planOf } from "./options.ts";
import type { LoadResult } from "./result.ts";
import { type LoadHooks, loadTest } from "./run.ts";

const USUAL_LIMIT = "extraTripMs.p99=50";
/** The search ends when the answer is known to within this share. */
const PRECISION = 0.1;

export interface Search {
  /** The most rooms of a valid run that kept every limit, or 0. */
  mostRooms: number;
  /** What kept it from more. Only `limits` says that the server holds no more. */
  stoppedBy: "limits" | "generator" | "maxRooms" | "interrupt";
  /** In the order in which they ran. */
  runs: LoadResult[];
}

export interface SearchOptions extends LoadOptions {
  /** Default 1000. */
  maxRooms?: number;
}

/** Doubles the rooms until a run fails, and then halves the gap. With no `limits`, it uses `extraTripMs.p99=50`. */
export async function searchRooms(search: SearchOptions, hooks: LoadHooks = {}): Promise<Search> {
  parse("search", z.object(), search);
  const { maxRooms, ...given } = search;
  const options = { ...given, limits: given.limits?.length ? given.limits : [USUAL_LIMIT] };
  const most = parse("maxRooms", z.int().min(1).max(MOST_ROOMS).default(1000), maxRooms);
  return bisect((await planOf(options)).rooms, most, (rooms) => loadTest({ ...options, rooms }, hooks));
}

export async function bisect(
  first: number,
  most: number,
  run: (rooms: number) => Promise<LoadResult>,
): Promise<Search> {
  const search: Search = { mostRooms: 0, stoppedBy: "maxRooms", runs: [] };
  let failed = Infinity;
  for (let rooms = Math.min(first, most); ;) {
    const result = await run(rooms);
    search.runs.push(result);
    if (result.interrupted) return { ...search, stoppedBy: "interrupt" };
    if (result.valid && result.passed) search.mostRooms = rooms;
    else [failed, search.stoppedBy] = [rooms, result.valid ? "limits" : "generator"];
    const { mostRooms } = search;
    if (mostRooms === most || failed - mostRooms <= Math.max(1, PRECISION * mostRooms)) return search;
    rooms = failed === Infinity ? Math.min(2 * rooms, most) : Math.floor((mostRooms + failed) / 2);
  }
}

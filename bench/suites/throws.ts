import { availableParallelism } from "node:os";
import { LagroomError, quote } from "../../core/error.ts";
import type { Benchmark } from "../benchmark.ts";
import { inProcesses } from "../pool.ts";
import { RELEASE, releaseFolder } from "../release.ts";
import run, { type Cell } from "../throws/cells.ts";
import { BUILDS } from "../throws/library.ts";
import { METHOD } from "../throws/method.ts";
import { PASS_SHEETS } from "../throws/pass-sheets.ts";
import type { Sheet } from "../throws/sheet.ts";
import { STRIKE_SHEETS } from "../throws/strike-sheets.ts";

const CELLS = new URL("../throws/cells.ts", import.meta.url);
const SHEETS: Sheet<unknown>[] = [...PASS_SHEETS, ...STRIKE_SHEETS] as Sheet<never>[] as Sheet<unknown>[];
/** Up to this many cells are played in this process, since starting others would take longer. */
const FEW = 6;

const keyOf = ({ game, scene, link, build, trials }: Cell): string => [game, scene, link, build, trials].join();

/** Plays each distinct cell once. Timed cells come last, with the machine to themselves. */
async function play(wanted: Cell[]): Promise<Map<string, unknown[]>> {
  const cells = [...new Map(wanted.map((cell) => [keyOf(cell), cell])).values()];
  if (cells.some(({ build }) => build === RELEASE)) releaseFolder();
  const shared = cells.length > FEW ? cells.filter(({ game }) => game !== "cost") : [];
  const own = cells.filter((cell) => !shared.includes(cell));
  const lanes = Math.min(availableParallelism(), shared.length);
  const jobs = Array.from({ length: lanes }, (_, lane) => shared.filter((_, i) => i % lanes === lane));
  const results = [...(await inProcesses<Cell[], unknown[][]>(CELLS, jobs)).flat(), ...(await run(own))];
  return new Map([...jobs.flat(), ...own].map((cell, i) => [keyOf(cell), results[i]!]));
}

/** A cell is named `table/scene/link/build`. A quick run without a pattern has each table's first scene and link. */
const benchmark: Benchmark = async ({ quick, only, trials }) => {
  if (trials !== undefined && !(Number.isInteger(trials) && trials > 0))
    throw new LagroomError("--trials needs a whole number, from 1.");
  const pattern = new RegExp(only ?? "");
  const some = <T>(all: T[]): T[] => (quick && !only ? all.slice(0, 1) : all);
  const tables = SHEETS.map((sheet) => {
    const sample = { game: sheet.game, trials: trials ?? Math.min(sheet.trials, quick ? 8 : Infinity) };
    const rows = some(sheet.scenes)
      .flatMap((scene) =>
        some(sheet.links).flatMap((link) => BUILDS.map((build) => ({ ...sample, scene, link, build }))),
      )
      .filter(({ scene, link, build }) => pattern.test([sheet.name, scene, link, build].join("/")))
      .map((cell) => ({ cell, baseline: { ...cell, ...sheet.baseline?.(cell) } }));
    return { sheet, rows };
  }).filter(({ rows }) => rows.length > 0);
  if (tables.length === 0) {
    const names = SHEETS.map(({ name, scenes, links }) => `${name}/(${scenes.join("|")})/(${links.join("|")})`);
    throw new LagroomError(
      `No cell matches ${quote(only)}. Each of these ends in /(${BUILDS.join("|")}):\n${names.join("\n")}`,
    );
  }
  const results = await play(tables.flatMap(({ rows }) => rows.flatMap(({ cell, baseline }) => [baseline, cell])));
  const measured = tables.map(({ sheet, rows }) => ({
    title: sheet.title,
    method: `\`${sheet.name}\`, simulated; trials a cell: ${rows[0]!.cell.trials}. ${sheet.method}`,
    head: ["Scene", "Link", "Build", ...Object.keys(sheet.columns), "Target"],
    rows: rows.map(({ cell, baseline }) => {
      const both = [results.get(keyOf(cell))!, results.get(keyOf(baseline))!] as const;
      const met = sheet.met(...both, cell);
      const figures = Object.values(sheet.columns).map((show) => show(...both));
      return [cell.scene, cell.link, cell.build, ...figures, met === undefined ? "" : met ? "met" : "missed"];
    }),
  }));
  return only ? measured : [METHOD, ...measured];
};

export default benchmark;

import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Zip, ZipPassThrough } from "fflate";
import { LagroomError } from "../../../core/error.ts";
import { definedGames } from "../../../gamekit/hosting/games.ts";
import { GAMES } from "../../../rooms/index.ts";
import { readHeaders, readStudy } from "../../store/read.ts";

/** A plain zip counts bytes in 32 bits, and files in 16. */
const MOST_BYTES = 4e9;
const MOST_FILES = 65_000;

/** The files of a data folder's groups, as paths inside it. The token is not among them. */
export function dataFiles(dir: string, recordings: boolean): string[] {
  const wanted = recordings ? /\.(jsonl?|mcap)$/ : /\.jsonl?$/;
  const files = readHeaders(dir).flatMap(({ id }) =>
    readdirSync(join(dir, "groups", id)).flatMap((file) => (wanted.test(file) ? `groups/${id}/${file}` : [])),
  );
  if (files.length > MOST_FILES || files.reduce((sum, file) => sum + statSync(join(dir, file)).size, 0) > MOST_BYTES)
    throw new LagroomError(`The recordings are too large for one zip file. Copy the folder ${dir} instead.`);
  return files;
}

/** The CSV tables of `lagroom report` as they stand now, by file name. The trajectories would take too long. */
export async function dataTables(dir: string): Promise<Record<string, string>> {
  if (readHeaders(dir).length === 0) return {};
  // A deployment that never downloads a study need not load the report's code.
  const [{ Data }, { tablesOf }] = await Promise.all([
    import("../../report/data.ts"),
    import("../../report/csv/tables.ts"),
  ]);
  return tablesOf(new Data(readStudy(dir), [...GAMES, ...definedGames()]));
}

/** A zip file, piece by piece. Nothing is compressed: recordings already are, and trials may be running. */
export async function* zipped(
  dir: string,
  files: string[],
  tables: Record<string, string>,
): AsyncGenerator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const [name, text] of Object.entries(tables)) {
    const entry = new ZipPassThrough(name);
    zip.add(entry);
    entry.push(Buffer.from(text), true);
  }
  for (const file of files) {
    const entry = new ZipPassThrough(file);
    zip.add(entry);
    for await (const piece of createReadStream(join(dir, file))) {
      entry.push(piece as Buffer);
      yield* pieces.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* pieces;
}

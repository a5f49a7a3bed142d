import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import type { Game } from "../../gamekit/game.ts";
import { openGame } from "../../loadtest/games/open.ts";
import { GAMES } from "../../rooms/index.ts";
import { writing } from "../store/disk.ts";
import { readStudy } from "../store/read.ts";
import { PATH_MS } from "../store/recording/path.ts";
import { tablesOf } from "./csv/tables.ts";
import { writeTrajectories } from "./csv/trajectories.ts";
import { Data } from "./data.ts";
import { reportPage } from "./page.ts";

export interface ReportOptions {
  /** The step of `trajectories.csv`. 0 gives every frame. Default 100. */
  everyMs?: number;
  /** Games of your own, as definitions or paths, for their fields' names and their experiments. Default: none. */
  games?: readonly (string | Game)[];
}

export interface ReportResult {
  /** The paths that were written, `report.html` first. */
  files: string[];
  simulated: boolean;
  groups: number;
  /** How many trials were analysed. */
  trials: number;
  /** The ids of the trials whose recording is missing, damaged or cut short. They have no trajectories. */
  unread: string[];
  /** For each of those, a sentence that names the file and the cause. */
  problems: string[];
  /** The name of the study's game, if that is neither ours nor among `games`. Its fields then have their bare names. */
  unknownGame?: string;
}

/** Writes `report.html`, the CSV tables and their dictionary into a study's data folder. It is safe while the study runs. */
export async function writeReport(dir: string, options: ReportOptions = {}): Promise<ReportResult> {
  const { everyMs = PATH_MS, games = [] } = parse(
    "writeReport options",
    z.strictObject({ everyMs: z.unknown().optional(), games: z.array(z.custom<string | Game>()).optional() }),
    options,
  );
  if (typeof everyMs !== "number" || !(everyMs >= 0))
    throw new LagroomError(`everyMs is ${quote(everyMs)}. Give 0 or more.`);
  const data = new Data(readStudy(dir), [...GAMES, ...(await Promise.all(games.map((game) => openGame(game))))]);
  const { study } = data;
  const write = (name: string, text: string): string => {
    const path = join(dir, name);
    writing(path, () => writeFileSync(path, text));
    return path;
  };
  const files = Object.entries(tablesOf(data)).map(([name, text]) => write(name, text));
  const trajectories = join(dir, "trajectories.csv");
  const problems = await writeTrajectories(trajectories, study, everyMs);
  const unread = [...problems.keys()];
  const page = write("report.html", await reportPage(data, unread));
  const { simulated, groups } = study;
  return {
    files: [page, ...files, trajectories],
    simulated,
    groups: groups.length,
    trials: data.trials.length,
    unread,
    problems: [...problems.values()],
    ...(!data.games.some(({ name }) => name === study.plan.game) && { unknownGame: study.plan.game }),
  };
}

// Finds plans and experiments by name, among whichever games the lab was given.
import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { LagroomError } from "../../core/error.ts";
import { PACKAGE_ROOT } from "../../core/package.ts";
import type { Game } from "../../gamekit/game.ts";
import type { Experiment } from "../../gamekit/study/definition.ts";

/** The file of each plan that these games bring, by its name. */
export function plansOf(games: readonly Game[]): Map<string, string> {
  const files = games.flatMap(({ name, study: { plans } = {} }) => {
    if (plans === undefined) return [];
    const folder = plans instanceof URL ? fileURLToPath(plans) : resolve(PACKAGE_ROOT, plans);
    if (!existsSync(folder))
      throw new LagroomError(`The plans of ${name} are not at ${folder}. Correct its study.plans.`);
    return readdirSync(folder).flatMap((file) => (file.endsWith(".yaml") ? [join(folder, file)] : []));
  });
  return new Map(files.map((file) => [basename(file, ".yaml"), file]));
}

/** The experiments that a plan of `game` may name. It may borrow another game's, but its own come first. */
export function experimentsOf(games: readonly Game[], game: string): Map<string, Experiment> {
  const own = games.filter(({ name }) => name === game);
  return new Map([...games, ...own].flatMap(({ study }) => Object.entries(study?.experiments ?? {})));
}

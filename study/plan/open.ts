import { dirname } from "node:path";
import { type Game, pickGame } from "../../gamekit/game.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { openGame } from "../../loadtest/games/open.ts";
import { GAMES } from "../../rooms/index.ts";
import { gameChecks } from "../server/games.ts";
import { planFile, readPlan, writtenGame } from "./load.ts";
import type { Plan } from "./schema.ts";

/**
 * Reads a plan, and loads its game: one of ours or `extra` by its name, or any by its path from the plan's folder.
 * The checked plan has only the game's name, so that a data folder can be moved, and names no code to run.
 */
export async function openPlan(given: string, extra?: Game): Promise<{ plan: Plan; game: Game }> {
  const named = extra ? [extra, ...GAMES] : GAMES;
  const file = planFile(given, named);
  const written = writtenGame(file);
  // A game that cannot be loaded is reported with the plan's other mistakes, at its line.
  const [opened] = await Promise.allSettled([
    named.some(({ name }) => name === written) ? pickGame<Game>(named, written) : openGame(written, dirname(file)),
  ]);
  const find = (): Game => {
    if (opened.status === "rejected") throw opened.reason;
    return opened.value;
  };
  const known = opened.status === "fulfilled" ? [...named, opened.value] : named;
  const read = (skills?: readonly string[]): Plan =>
    readPlan(
      file,
      gameChecks(() => skills, known, find),
    );
  const [plan, game] = [read(), find()];
  // The bots are loaded only for a plan that names their skills.
  return { plan: plan.bots.skills ? read((await loadKit(game)).skills ?? ["usual"]) : plan, game };
}

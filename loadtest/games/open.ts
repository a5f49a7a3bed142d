// Finds a game by its name or its path. This runs the file, so only what an operator gives may come here: never a
// client's words, and never what a data folder holds.
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { LagroomError, quote } from "../../core/error.ts";
import { gameOfRoom } from "../../gamekit/define.ts";
import type { Game } from "../../gamekit/game.ts";
import { findGame, GAME_NAMES } from "../../rooms/index.ts";
import { importFile } from "./module.ts";

const INDEXES = ["index.ts", "index.mts", "index.js", "index.mjs"];

/** No game's name has a dot or a slash. */
export const looksLikePath = (given: string): boolean => /[./\\]/.test(given);

function fileOf(given: string, from: string): string {
  const path = resolve(from, given);
  const candidates = given.trim() === "" ? [] : [...INDEXES.map((index) => join(path, index)), path, `${path}.ts`];
  const file = candidates.find((file) => existsSync(file) && statSync(file).isFile());
  if (file) return file;
  if (!looksLikePath(given))
    throw new LagroomError(
      `Unknown game ${quote(given)}. Choose from: ${GAME_NAMES.join(", ")}. Or give the path of your own.`,
    );
  throw new LagroomError(
    existsSync(path)
      ? `The folder ${path} has no index.ts. Give the file that calls defineGame.`
      : `There is no game at ${path}. Give the file that calls defineGame, or its folder.`,
  );
}

/** Takes a definition, the name of one of our games, or the path of a game's file or folder, relative to `from`. */
export async function openGame(given: string | Game, from = "."): Promise<Game> {
  if (typeof given !== "string" || GAME_NAMES.includes(given)) return findGame(given);
  const file = fileOf(given, from);
  const module = await importFile(`the game ${file}`, file);
  // A CommonJS file's exports are its default one.
  const exported = [module, module.default ?? {}].flatMap((exports) => Object.values(exports) as Partial<Game>[]);
  const isGame = (value?: Partial<Game>): value is Game => typeof value?.room === "function" && "client" in value;
  const games = isGame(module.default as Game) ? [module.default as Game] : [...new Set(exported.filter(isGame))];
  const [game] = games;
  if (!game || games.length > 1)
    throw new LagroomError(`${file} must export one game. Write: export default defineGame({ ... })`);
  if (gameOfRoom(game.room) !== game)
    throw new LagroomError(
      `The game in ${file} does not come from this copy of colyseus-lagroom's defineGame. ` +
        `Give its package.json "type": "module", and run that project's own lagroom, as \`npx lagroom\`.`,
    );
  return game;
}

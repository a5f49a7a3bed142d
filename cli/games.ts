import type { Game } from "../gamekit/game.ts";
import { Bundles } from "../gamekit/hosting/games.ts";
import { GAME_NAMES, GAMES } from "../rooms/index.ts";

export const GAME_HELP = `${GAME_NAMES.join(", ")}, or the path of your own game's file or folder`;

/** Bundles games for the page before a server starts, so that a mistake stops it. Returns those that have no scene. */
export async function withoutScene(games: Game[]): Promise<Game[]> {
  const bundles = new Bundles(GAMES);
  const made = await Promise.all(games.map((game) => bundles.of(game)));
  return games.filter((_, i) => !made[i]);
}

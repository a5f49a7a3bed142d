import type { Game } from "../gamekit/game.ts";
import { Bundles } from "../gamekit/hosting/games.ts";
import { GAME_NAMES, GAMES } from "../rooms/index.ts";

export const GAME_HELP = `${GAME_NAMES.join(", ")}, or the path of your own game's file or folder`;

/** Bundles a user's games before a server starts, so that a mistake stops it. Returns those that have no scene. */
export async function withoutScene(games: Game[]): Promise<Game[]> {
  const bundles = new Bundles(GAMES);
  const theirs = games.filter((game) => !bundles.prebuilt.includes(game));
  await Promise.all(theirs.map((game) => bundles.of(game)));
  return theirs.filter(({ scene }) => !scene);
}

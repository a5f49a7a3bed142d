import { type Game, pickGame } from "../gamekit/game.ts";
import balloon from "./balloon/index.ts";
import cubes from "./cubes/index.ts";
import fire from "./fire/index.ts";
import race from "./race/index.ts";
import ring from "./ring/index.ts";
import threshold from "./threshold/index.ts";

/** Lagroom's own games. */
export const GAMES = [
  // The page offers them in this order.
  fire,
  race,
  balloon,
  cubes,
  ring,
  threshold,
];

export type OwnGame = (typeof GAMES)[number];
export const GAME_NAMES: string[] = GAMES.map(({ name }) => name);

/** Takes any game's definition, or the name of one of ours. */
export const findGame = (game: string | Game): Game => pickGame<Game>(GAMES, game);

import type { Game, Picked } from "../../gamekit/game.ts";
import { findGame, type OwnGame } from "../../rooms/index.ts";
import { loadClient, type OpenClient } from "./load.ts";

export * from "../../api/client.ts";
export type { BalloonView } from "../../rooms/balloon/client.ts";
export type { CubesView } from "../../rooms/cubes/client.ts";
export type { FireView } from "../../rooms/fire/client.ts";
export type { CarView, RaceView } from "../../rooms/race/client.ts";
export type { RingView } from "../../rooms/ring/client.ts";
export type { ThresholdView } from "../../rooms/threshold/client.ts";

/** The client of a game, given as for `loadGame`. */
export type ClientOf<Given extends OwnGame["name"] | Game> =
  Picked<OwnGame, Given> extends Pick<Game<string, never, infer Client>, "client"> ? Client : never;

/** Loads a game's code and physics. The function that it returns starts playing in a room that the SDK has joined. */
export async function loadGame<Given extends OwnGame["name"] | Game>(
  game: Given,
): Promise<OpenClient<ClientOf<Given>>> {
  return (await loadClient(findGame(game))) as OpenClient<ClientOf<Given>>;
}

import type { Game, Picked } from "../../gamekit/game.ts";
import { findGame, type OwnGame } from "../../rooms/index.ts";
import { loadClient, type OpenClient } from "./load.ts";

export * from "../../api/client.ts";
export type { OpenClient } from "./load.ts";

/** The client of a game, given as for `loadGame`. */
export type ClientOf<Given extends OwnGame["name"] | Game> =
  Picked<OwnGame, Given> extends Pick<Game<string, never, infer Client>, "client"> ? Client : never;

/** What that client's `frame` returns, as in `ViewOf<"fire">`. */
export type ViewOf<Given extends OwnGame["name"] | Game> = ReturnType<ClientOf<Given>["frame"]>;

/** Loads a game's code and physics. The function that it returns starts playing in a room that the SDK has joined. */
export async function loadGame<Given extends OwnGame["name"] | Game>(
  game: Given,
): Promise<OpenClient<ClientOf<Given>>> {
  return (await loadClient(findGame(game))) as OpenClient<ClientOf<Given>>;
}

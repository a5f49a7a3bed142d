import type { Room } from "@colyseus/sdk";
import { loadClient } from "../../client/net/load.ts";
import type { GameClient } from "../../client/net/game.ts";
import { LagroomError } from "../../core/error.ts";
import { loading } from "../../core/loading.ts";
import type { Game } from "../../gamekit/game.ts";
import { forgetReflection } from "../bots/reflection.ts";
import type { GameKit } from "../../gamekit/bots/kit.ts";
import { openGame } from "./open.ts";

export interface LoadedKit extends GameKit {
  /** Starts a client in a room that the SDK has joined. */
  open(room: Room): Promise<GameClient>;
}

/** Loads the client, physics, bots and measures of a game, given as for `simulate`. Virtual time stands still meanwhile. */
export async function loadKit(given: string | Game): Promise<LoadedKit> {
  const game = await openGame(given);
  if (!game.bot) throw new LagroomError(`The game ${game.name} has no bot. Give its defineGame one.`);
  const [{ default: kit }, open] = await Promise.all([loading(game.bot()), loadClient(game)]);
  return {
    ...kit,
    open(room) {
      forgetReflection(room);
      return open(room);
    },
  };
}

import type { Room } from "@colyseus/sdk";
import { loadGame } from "../../client/net/catalogue.ts";
import type { GameClient } from "../../client/net/game.ts";
import { oneOf } from "../../core/error.ts";
import { GAME_NAMES, type GameName } from "../../games/catalogue.ts";
import { forgetReflection } from "../bots/reflection.ts";
import type { GameKit } from "./kit.ts";

const kits: Record<GameName, () => Promise<{ default: GameKit }>> = {
  fire: () => import("./fire.ts"),
  race: () => import("./race.ts"),
  balloon: () => import("./balloon.ts"),
  cubes: () => import("./cubes.ts"),
  ring: () => import("./ring.ts"),
  threshold: () => import("./threshold.ts"),
};

export interface LoadedKit extends GameKit {
  /** Starts a client in a room that the SDK has joined. */
  open(room: Room): Promise<GameClient>;
}

/** Loads a game's client, physics, bots and measures. It needs real time, so call it before virtual time starts. */
export async function loadKit(game: GameName): Promise<LoadedKit> {
  oneOf("game", game, GAME_NAMES);
  const [{ default: kit }, open] = await Promise.all([kits[game](), loadGame(game)]);
  return {
    ...kit,
    open(room) {
      forgetReflection(room);
      return open(room);
    },
  };
}

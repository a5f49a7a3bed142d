import type { Room } from "@colyseus/sdk";
import { loadGame } from "../../client/net/catalogue.ts";
import type { GameClient } from "../../client/net/game.ts";
import { oneOf } from "../../core/error.ts";
import { GAME_NAMES, type GameName } from "../../rooms/index.ts";
import { forgetReflection } from "../bots/reflection.ts";
import type { GameKit } from "../../gamekit/bots/kit.ts";

const kits: Record<GameName, () => Promise<{ default: GameKit }>> = {
  fire: () => import("../../rooms/fire/kit.ts"),
  race: () => import("../../rooms/race/kit.ts"),
  balloon: () => import("../../rooms/balloon/kit.ts"),
  cubes: () => import("../../rooms/cubes/kit.ts"),
  ring: () => import("../../rooms/ring/kit.ts"),
  threshold: () => import("../../rooms/threshold/kit.ts"),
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

import type { Room } from "@colyseus/sdk";
import { loading } from "../../core/loading.ts";
import type { PageGame } from "../../gamekit/game.ts";
import type { GameClient } from "./game.ts";
import { Session } from "./session.ts";

/** Starts playing in a room that the SDK has joined. */
export type OpenClient<Client = GameClient> = (room: Room) => Promise<Client>;

/** Loads a game's client and its physics. */
export async function loadClient(game: PageGame): Promise<OpenClient> {
  const create = await (await loading(game.client())).default();
  return async (room) => create(await Session.open(room));
}

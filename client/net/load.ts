import type { Room } from "@colyseus/sdk";
import { loading } from "../../core/loading.ts";
import type { PageGame } from "../../gamekit/game.ts";
import type { GameClient } from "./game.ts";
import { Session } from "./session.ts";

/** Starts playing in a room that the SDK has joined. */
export type OpenClient<Client = GameClient> = (room: Room) => Promise<Client>;

/** Makes a game's client on an open session. */
export type MakeClient = (session: Session) => GameClient;

/** Loads a game's client and, unless the page is only `watching`, its physics. */
export const loadMaker = async (game: PageGame, watching: boolean): Promise<MakeClient> =>
  (await loading(game.client())).default({ watching });

/** Loads a game's client and its physics. */
export async function loadClient(game: PageGame): Promise<OpenClient> {
  const create = await loadMaker(game, false);
  return async (room) => create(await Session.open(room));
}

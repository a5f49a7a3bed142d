import type { Room } from "@colyseus/sdk";
import type { GameName } from "../../rooms/index.ts";
import type { GameClient } from "./game.ts";
import { Session } from "./session.ts";

interface GameModule {
  /** Loads what the game needs, and returns a function that makes a client. */
  default(): Promise<(session: Session) => GameClient>;
}

/** Each game's code is loaded when it is first played. */
const modules = {
  fire: () => import("../../rooms/fire/client.ts"),
  race: () => import("../../rooms/race/client.ts"),
  balloon: () => import("../../rooms/balloon/client.ts"),
  cubes: () => import("../../rooms/cubes/client.ts"),
  ring: () => import("../../rooms/ring/client.ts"),
  threshold: () => import("../../rooms/threshold/client.ts"),
} satisfies Record<GameName, () => Promise<GameModule>>;

type Loaded<Name extends GameName> = Awaited<ReturnType<(typeof modules)[Name]>>["default"];

/** The client of a named game. */
export type ClientOf<Name extends GameName> = ReturnType<Awaited<ReturnType<Loaded<Name>>>>;

/** Loads a game's code and physics. The function that it returns starts playing in a room that the SDK has joined. */
export async function loadGame<Name extends GameName>(game: Name): Promise<(room: Room) => Promise<ClientOf<Name>>> {
  const module: GameModule = await modules[game]();
  const create = await module.default();
  return async (room) => create(await Session.open(room)) as ClientOf<Name>;
}

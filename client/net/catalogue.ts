import type { Room } from "@colyseus/sdk";
import type { GameName } from "../../games/catalogue.ts";
import type { GameClient } from "./game.ts";
import { Session } from "./session.ts";

interface GameModule {
  /** Loads what the game needs, and returns a function that makes a client. */
  default(): Promise<(session: Session) => GameClient>;
}

/** Each game's code is loaded when it is first played. */
const modules = {
  fire: () => import("./games/fire.ts"),
  race: () => import("./games/race.ts"),
  balloon: () => import("./games/balloon.ts"),
  cubes: () => import("./games/cubes.ts"),
  ring: () => import("./games/ring.ts"),
  threshold: () => import("./games/threshold.ts"),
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

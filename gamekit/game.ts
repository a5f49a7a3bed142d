import type { GameClient } from "../client/net/game.ts";
import type { Session } from "../client/net/session.ts";
import { LagroomError, oneOf, quote } from "../core/error.ts";
import type { GameKit } from "./bots/kit.ts";
import type { GameRoom } from "./room/room.ts";
import type { GameStudy } from "./study/definition.ts";

/** Imports a module on first use, as in `() => import("./client.ts")`. */
type Lazy<Default> = () => Promise<{ default: Default }>;

/** All that a server, the page and the lab know of a game. */
export interface Game<
  Name extends string = string,
  Room extends GameRoom = GameRoom,
  Client extends GameClient = GameClient,
> {
  /** Names the game's room, and the game in links, commands and plans. Lower-case letters, digits, `-` and `_`. */
  name: Name;
  title: string;
  /** What the players do, for the game's card on the page. */
  sentence: string;
  /** The paper that the game comes from. Default: none. */
  paper?: string;
  /** A few presets, mildest first, that the page offers beside the everyday ones. Default: none. */
  presets?: readonly string[];
  /** For the game's card, as `new URL("./picture.jpg", import.meta.url)`. Default: none. */
  picture?: URL;
  room: new () => Room;
  /**
   * The module's default export loads what the game needs, and returns a function that makes a client. `watching` is
   * true in a spectator's page, which needs no physics.
   */
  client: Lazy<(page?: { watching: boolean }) => Promise<(session: Session) => Client>>;
  /** Without it, nothing fills an empty seat, and the game cannot be simulated. */
  bot?: Lazy<GameKit>;
  /**
   * A `SceneDefinition`, typed loosely here so that a server needs no types of three. Only the page and the replay
   * load it. Without it, the page does not offer the game.
   */
  scene?: Lazy<{ instructions: string[]; create(context: never): object }>;
  /** Its plans, the names of its trial fields, and its paper's part of a report. Default: none. */
  study?: GameStudy;
}

/** What the page has of a game. */
export type PageGame = Pick<Game, "name" | "title" | "sentence" | "paper" | "picture" | "client" | "scene">;

/** The definition that `Given` stands for: itself, or the one of that name among `Known`. */
export type Picked<Known extends Game, Given> = Given extends string ? Extract<Known, { name: Given }> : Given;

/** Takes a game's definition as it is, and looks a name up in `known`. */
export function pickGame<Known extends PageGame>(known: readonly Known[], game: string | Known): Known {
  if (typeof game === "object" && game !== null) {
    if (typeof game.name === "string" && typeof game.client === "function") return game;
    throw new LagroomError("A game must be a name, or what `defineGame` returns.");
  }
  if (typeof game === "string" && /[./\\]/.test(game))
    throw new LagroomError(`A path such as ${quote(game)} cannot be given here. Import it, and give its definition.`);
  const names = known.map(({ name }) => name);
  return known[names.indexOf(oneOf("game", game, names))]!;
}

import { fileURLToPath } from "node:url";
import { z } from "zod";
import type { GameClient } from "../client/net/game.ts";
import { LagroomError } from "../core/error.ts";
import { callback, parse } from "../core/parse.ts";
import { presetNamed } from "../impairment/presets.ts";
import type { Game } from "./game.ts";
import { GameRoom } from "./room/room.ts";
import { studySchema } from "./study/definition.ts";

const lazy = z.custom((value) => typeof value === "function", 'give a function such as () => import("./file.ts")');

const schema = z.strictObject({
  name: z.string().regex(/^[a-z][a-z\d_-]*$/, "start with a letter, and use lower-case letters, digits, - and _"),
  title: z.string().min(1),
  sentence: z.string(),
  paper: z.string().optional(),
  presets: z.array(z.string()).optional(),
  picture: z.instanceof(URL).optional(),
  room: callback<() => void>().refine((room) => room?.prototype instanceof GameRoom, "give a subclass of GameRoom"),
  client: lazy,
  bot: lazy.optional(),
  scene: lazy.optional(),
  study: studySchema.optional(),
});

const gamesByRoom = new WeakMap<object, Game>();
const files = new WeakMap<Game, string>();

/** The file, or its URL, of the code that called `callee`. Source maps are left out, since imports ignore them too. */
function callerOf(callee: (...args: never[]) => unknown): string {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = { stack: "" };
  Error.stackTraceLimit = 1;
  Error.prepareStackTrace = (_error, [site]) => site?.getFileName() ?? "";
  Error.captureStackTrace(holder, callee);
  const { stack } = holder;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack;
}

/** Gathers a game's parts. The result goes wherever the name of one of Lagroom's own games does. */
export function defineGame<Name extends string, Room extends GameRoom, Client extends GameClient>(
  game: Game<Name, Room, Client>,
): Game<Name, Room, Client> {
  const { presets = [] } = parse("defineGame options", schema, game);
  for (const preset of presets) presetNamed(preset);
  const other = gamesByRoom.get(game.room)?.name ?? game.name;
  if (other !== game.name)
    throw new LagroomError(`${game.room.name} is the room of ${other}. Give ${game.name} a subclass of it.`);
  gamesByRoom.set(game.room, game);
  files.set(game, callerOf(defineGame));
  (game.room as unknown as typeof GameRoom).gameName = game.name;
  return game;
}

/** The file that called `defineGame`, from which the definition's imports start. */
export function fileOfGame(game: Game): string {
  const file = files.get(game)!;
  return file.startsWith("file:") ? fileURLToPath(file) : file;
}

/** The game whose room is this class, or the nearest class that it extends. */
export function gameOfRoom(room: object | null | undefined): Game | undefined {
  return room ? (gamesByRoom.get(room) ?? gameOfRoom(Object.getPrototypeOf(room))) : undefined;
}

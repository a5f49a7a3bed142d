import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Room } from "@colyseus/sdk";
import { LagroomError } from "../../core/error.ts";
import type { Random } from "../../core/random.ts";
import type { Game } from "../../gamekit/game.ts";
import { findGame } from "../../rooms/index.ts";
import type { RoomDefinitions } from "../virtual/time.ts";

export interface BotContext {
  /** This bot's place in its room, from 1. */
  seat: number;
  random: Random;
  /** Repeats a task until the bot leaves. An error in it is counted, and the bot leaves. */
  every(periodMs: number, task: () => void): void;
  /** Adds to one of the report's counts of play. */
  count(what: "trials" | "completed" | "drops", amount?: number): void;
  /** Counts an error, and leaves. */
  fail(error: unknown): void;
}

/** Starts one bot in a room that has just been joined, and returns once it is playing. */
export type BotScript = (room: Room, bot: BotContext) => unknown;

/** What a file given as `--script` exports. */
export interface ScriptModule {
  /** Default: the bot of `game`. */
  default?: BotScript;
  /** A game of your own, as `defineGame` returns it. */
  game?: Game;
  /** How many bots share a room. */
  clients?: number;
  /** The rooms of the local server, when no `--url` is given. Default: that of `game`, or else our games. */
  rooms?: RoomDefinitions;
}

export async function loadScript(path: string): Promise<ScriptModule> {
  const module = (await import(pathToFileURL(resolve(path)).href).catch((error: Error & { code?: string }) => {
    const mend = error.code === "ERR_UNKNOWN_FILE_EXTENSION" ? " For TypeScript, set NODE_OPTIONS=--import=tsx." : "";
    throw new LagroomError(`Cannot load the script ${path}: ${error.message.replace(/ imported from .*/, "")}.${mend}`);
  })) as ScriptModule;
  if (module.game && module.default)
    throw new LagroomError(`The script ${path} exports a game, whose own bot plays it. Remove its default export.`);
  if (!module.game && typeof module.default !== "function")
    throw new LagroomError(
      `The script ${path} must export a function as its default: (room, bot) => { ... }. Or export a definition as game.`,
    );
  const { clients = 1 } = module;
  if (!Number.isInteger(clients) || clients < 1 || clients > 255)
    throw new LagroomError(`The script ${path} exports clients = ${clients}. Give a whole number from 1 to 255.`);
  return module;
}

/** What a load test plays: its script, or else one of our games. */
export async function loadPlayed({ game, script }: { game: string; script?: string }): Promise<ScriptModule> {
  const module = script === undefined ? { game } : await loadScript(script);
  return { ...module, game: module.game ? findGame(module.game) : undefined };
}

import { resolve } from "node:path";
import type { Room } from "@colyseus/sdk";
import { LagroomError } from "../../core/error.ts";
import type { Random } from "../../core/random.ts";
import { importFile } from "../games/module.ts";
import type { RoomDefinitions } from "../virtual/time.ts";

export interface BotContext {
  /** This bot's place in its room, from 1. */
  seat: number;
  random: Random;
  /** Repeats a task until the bot leaves. An error in it is counted, and the bot leaves. */
  every(periodMs: number, task: () => void): void;
  /** Starts a task again whenever it has finished, until the bot leaves. An error in it is counted, and the bot leaves. */
  repeat(task: () => Promise<unknown>): void;
  /** Adds to one of the report's counts of play. */
  count(what: "trials" | "completed" | "drops", amount?: number): void;
  /** Counts an error, and leaves. */
  fail(error: unknown): void;
}

/** Starts one bot in a room that has just been joined, and returns once it is playing. */
export type BotScript = (room: Room, bot: BotContext) => unknown;

/** What a file given as `--script` exports. */
export interface ScriptModule {
  default: BotScript;
  /** How many bots share a room. */
  clients?: number;
  /** The rooms of the local server, when no `--url` is given. Default: that of the game whose path is given, or else ours. */
  rooms?: RoomDefinitions;
}

export async function loadScript(path: string): Promise<ScriptModule> {
  const module = (await importFile(`the script ${path}`, resolve(path))) as Partial<ScriptModule>;
  if (typeof module.default !== "function")
    throw new LagroomError(`The script ${path} must export a function as its default: (room, bot) => { ... }.`);
  const { clients = 1 } = module;
  if (!Number.isInteger(clients) || clients < 1 || clients > 255)
    throw new LagroomError(`The script ${path} exports clients = ${clients}. Give a whole number from 1 to 255.`);
  return { ...module, default: module.default };
}

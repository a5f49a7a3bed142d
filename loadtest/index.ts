import "../core/version.ts";

export * from "../api/bots.ts";
export { type LoadedKit, loadKit } from "./games/index.ts";
export type { LoadOptions } from "./load/options.ts";
export type { LoadResult, Moment } from "./load/result.ts";
export { type LoadHooks, loadTest } from "./load/run.ts";
export type { BotContext, BotScript, ScriptModule } from "./load/script.ts";
export { type Search, type SearchOptions, searchRooms } from "./load/search.ts";
export type {
  GrabOptions,
  ScriptedPlayerOptions,
  StepOptions,
  StrikeOptions,
  ThrowOptions,
} from "./players/options.ts";
export { ScriptedPlayer } from "./players/player.ts";
export { type Match, openMatch, playTrial } from "./simulate/match.ts";
export { simulate, type SimulateOptions, type Simulation, type Trial } from "./simulate/simulate.ts";
export { type RoomDefinitions, VirtualTime } from "./virtual/time.ts";

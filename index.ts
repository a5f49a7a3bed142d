import { defineRoom, type RegisteredHandler } from "@colyseus/core";
import { GAME_NAMES, type GameName } from "./games/catalogue.ts";
import { ROOMS } from "./rooms/catalogue.ts";
import type { GameRoom } from "./rooms/game/room.ts";
import type { FillSeat, GameRoomOptions } from "./rooms/game/settings.ts";

export { LagroomError } from "./core/error.ts";
export type { GrabPolicy } from "./netcode/authority/body.ts";
export type { Scheme } from "./netcode/policies/index.ts";
export { BalloonRoom } from "./rooms/balloon.ts";
export { CubesRoom } from "./rooms/cubes.ts";
export { FireRoom } from "./rooms/fire.ts";
export { GameRoom } from "./rooms/game/room.ts";
export type { Condition, GameDefinition, GameRoomOptions } from "./rooms/game/settings.ts";
export type { TrialResult } from "./rooms/game/trials.ts";
export { lagroomPage, type PageOptions } from "./rooms/page.ts";
export * from "./rooms/plugins/authority.ts";
export { type MotionOptions, MotionPlugin } from "./rooms/plugins/motion.ts";
export { RaceRoom, type RaceRules } from "./rooms/race.ts";
export { RingRoom } from "./rooms/ring.ts";
export { ThresholdRoom, type ThresholdRules } from "./rooms/threshold.ts";
export type { CarriedOptions, CarryEvent, CarryEvents, Carrying } from "./rooms/plugins/carrying.ts";
export * from "./rooms/plugins/sync.ts";
export { lagroomRedis } from "./rooms/redis.ts";
export { lagroomVitals, type Vitals } from "./rooms/vitals.ts";
export { type ConsoleOptions, lagroomConsole } from "./rooms/study/console/router.ts";
export { type RecorderOptions, RecorderPlugin } from "./rooms/study/recorder.ts";
export { SharedState } from "./schema/shared.ts";

export interface RoomsOptions<Prefix extends string> extends Pick<
  GameRoomOptions,
  "playersChoose" | "reconnectS" | "samplesPerFrame"
> {
  /** Goes before each room's name. Default: none. */
  prefix?: Prefix;
  /** Bots take the empty seats, and give them up to people. Default false. */
  bots?: boolean;
}

/** Plays a seat with a bot. The bots and their physics are loaded on first use. */
export const fillSeat: FillSeat = async (...seat) => (await import("./loadtest/bots/fill.ts")).fillSeat(...seat);

/** Every game's room, for `defineServer({ rooms })`. */
export function lagroomRooms<Prefix extends string = "">(
  options: RoomsOptions<Prefix> = {},
): Record<`${Prefix}${GameName}`, RegisteredHandler> {
  const { prefix = "", bots, ...others } = options;
  const shared: GameRoomOptions = { ...others, ...(bots && { fillSeat }) };
  const rooms = GAME_NAMES.map((game) => [prefix + game, defineRoom<new () => GameRoom>(ROOMS[game], { ...shared })]);
  return Object.fromEntries(rooms) as Record<`${Prefix}${GameName}`, RegisteredHandler>;
}

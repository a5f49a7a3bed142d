import "./core/version.ts";
import type { GameName } from "./games/catalogue.ts";
import { defineRooms, type LagroomRooms, type RoomsOptions } from "./rooms/game/define.ts";
import type { FillSeat } from "./rooms/game/deployment.ts";
import { limitRequests } from "./rooms/requests.ts";

export { LagroomError } from "./core/error.ts";
export type { GrabPolicy } from "./netcode/authority/body.ts";
export type { Scheme } from "./netcode/policies/index.ts";
export { BalloonRoom } from "./rooms/balloon.ts";
export { CubesRoom } from "./rooms/cubes.ts";
export { FireRoom } from "./rooms/fire.ts";
export type { RoomsOptions } from "./rooms/game/define.ts";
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
export { limitRequests } from "./rooms/requests.ts";
export { lagroomVitals, type Vitals } from "./rooms/vitals.ts";
export { type ConsoleOptions, lagroomConsole } from "./rooms/study/console/router.ts";
export { type RecorderOptions, RecorderPlugin } from "./rooms/study/recorder.ts";
export { SharedState } from "./schema/shared.ts";

/** Plays a seat with a bot. The bots and their physics are loaded on first use. */
export const fillSeat: FillSeat = async (...seat) => (await import("./loadtest/bots/fill.ts")).fillSeat(...seat);

/** Every game's room, for `defineServer({ rooms })`. That server gets `limitRequests`. */
export function lagroomRooms<Prefix extends string = "", Game extends GameName = GameName>(
  options: RoomsOptions<Prefix, Game> = {},
): LagroomRooms<Prefix, Game> {
  limitRequests();
  return defineRooms(options, fillSeat) as LagroomRooms<Prefix, Game>;
}

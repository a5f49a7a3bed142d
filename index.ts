import "./core/version.ts";
import { GAMES, type OwnGame } from "./rooms/index.ts";
import type { Game, Picked } from "./gamekit/game.ts";
import { defineRooms, type LagroomRooms, type RoomsOptions } from "./gamekit/room/define.ts";
import type { FillSeat } from "./gamekit/room/deployment.ts";
import { limitRequests } from "./gamekit/hosting/requests.ts";

export { LagroomError } from "./core/error.ts";
export type { GrabPolicy } from "./netcode/authority/body.ts";
export { type Scheme, SCHEMES, type SchemeTraits } from "./netcode/policies/index.ts";
export { type GameNetcode, REFERENCE } from "./gamekit/room/netcodes.ts";
export type { NetcodeOptions } from "./schema/netcode.ts";
export { BalloonRoom } from "./rooms/balloon/room.ts";
export { CubesRoom } from "./rooms/cubes/room.ts";
export { FireRoom } from "./rooms/fire/room.ts";
export type { RoomsOptions } from "./gamekit/room/define.ts";
export { GameRoom } from "./gamekit/room/room.ts";
export { defineGame } from "./gamekit/define.ts";
export type { Game } from "./gamekit/game.ts";
export type { GameRoomOptions } from "./gamekit/room/deployment.ts";
export type { Condition, GameDefinition } from "./gamekit/room/settings.ts";
export type { TrialResult } from "./gamekit/room/trials.ts";
export { lagroomPage, type PageOptions } from "./gamekit/hosting/page.ts";
export * from "./plugins/authority/plugin.ts";
export { type MotionOptions, MotionPlugin } from "./plugins/motion/plugin.ts";
export { RaceRoom, type RaceRules } from "./rooms/race/room.ts";
export { RingRoom } from "./rooms/ring/room.ts";
export { ThresholdRoom, type ThresholdRules } from "./rooms/threshold/room.ts";
export type { CarriedOptions, CarryEvent, CarryEvents, Carrying } from "./plugins/authority/carrying.ts";
export * from "./plugins/sync/plugin.ts";
export { lagroomRedis } from "./gamekit/hosting/redis.ts";
export { limitRequests } from "./gamekit/hosting/requests.ts";
export { lagroomVitals, type Vitals } from "./gamekit/hosting/vitals.ts";
export { type ConsoleOptions, lagroomConsole } from "./study/server/console/router.ts";
export { type RecorderOptions, RecorderPlugin } from "./study/server/recorder.ts";
export { SharedState } from "./schema/shared.ts";

/** Plays a seat with a bot. The bots and their physics are loaded on first use. */
export const fillSeat = async (
  game: string | Game,
  reservation: Parameters<FillSeat>[1],
  seed: string,
): Promise<unknown> => (await import("./loadtest/bots/fill.ts")).fillSeat(game, reservation, seed);

/** Every game's room, for `defineServer({ rooms })`. That server gets `limitRequests`. */
export function lagroomRooms<Prefix extends string = "", Given extends OwnGame["name"] | Game = OwnGame["name"]>(
  options: RoomsOptions<Prefix, Given> = {},
): LagroomRooms<Prefix, Picked<OwnGame, Given>> {
  limitRequests();
  return defineRooms(options, GAMES, fillSeat) as LagroomRooms<Prefix, Picked<OwnGame, Given>>;
}

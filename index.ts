import "./core/version.ts";
import type { Server as HttpServer } from "node:http";
import type { Server } from "@colyseus/core";
import type { Router } from "express";
import { loading } from "./core/loading.ts";
import { GAMES, type OwnGame } from "./rooms/index.ts";
import type { Game, Picked } from "./gamekit/game.ts";
import { defineRooms, type LagroomRooms, type RoomsOptions } from "./gamekit/room/define.ts";
import type { FillSeat } from "./gamekit/room/deployment.ts";
import { type PageOptions, pageRoutes } from "./gamekit/hosting/page.ts";
import { limitRequests } from "./gamekit/hosting/requests.ts";

export * from "./api/server.ts";
export type { Picked } from "./gamekit/game.ts";
export type { PageOptions } from "./gamekit/hosting/page.ts";
export { lagroomRedis, type RedisOptions } from "./gamekit/hosting/redis.ts";
export { limitRequests } from "./gamekit/hosting/requests.ts";
export { lagroomVitals, type Vitals, type VitalsHandler } from "./gamekit/hosting/vitals.ts";
export type { LagroomRooms, RoomsOptions } from "./gamekit/room/define.ts";
export type { FillSeat, GameRoomOptions } from "./gamekit/room/deployment.ts";
export { BalloonRoom, type BalloonRules } from "./rooms/balloon/room.ts";
export { CubesRoom } from "./rooms/cubes/room.ts";
export { FireRoom } from "./rooms/fire/room.ts";
export type { OwnGame } from "./rooms/index.ts";
export { RaceRoom, type RaceRules } from "./rooms/race/room.ts";
export { RingRoom } from "./rooms/ring/room.ts";
export { ThresholdRoom, type ThresholdRules } from "./rooms/threshold/room.ts";
export { type ConsoleOptions, type ConsoleRouter, lagroomConsole } from "./study/server/console/router.ts";
export { type RecorderOptions, RecorderPlugin } from "./study/server/recorder.ts";
export type { DiskError } from "./study/store/disk.ts";

/** Plays a seat with a bot. The bots and their physics are loaded on first use. */
export const fillSeat = async (
  game: string | Game,
  reservation: Parameters<FillSeat>[1],
  seed: string,
): Promise<unknown> => (await loading(import("./loadtest/bots/fill.ts"))).fillSeat(game, reservation, seed);

/** The page, with the server's games, as Express middleware that works under any path. Its server gets `limitRequests`. */
export const lagroomPage = (options: PageOptions = {}): Router => pageRoutes(options, GAMES);

/**
 * Starts the server that `define` builds on a web server, prints its addresses and resolves to them. `args` are the flags
 * of `lagroom serve` that say where to listen, such as `--lan` for the https that headsets need.
 */
export const lagroomListen = async (
  define: (server: HttpServer) => Server,
  args: string[] = process.argv.slice(2),
): Promise<string[]> => (await import("./cli/listen.ts")).listenByFlags(define, args);

/** Every game's room, for `defineServer({ rooms })`. That server gets `limitRequests`. */
export function lagroomRooms<Prefix extends string = "", Given extends OwnGame["name"] | Game = OwnGame["name"]>(
  options: RoomsOptions<Prefix, Given> = {},
): LagroomRooms<Prefix, Picked<OwnGame, Given>> {
  limitRequests();
  return defineRooms(options, GAMES, fillSeat) as LagroomRooms<Prefix, Picked<OwnGame, Given>>;
}

import type { Server as HttpServer } from "node:http";
import { defineServer, type Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { type Game, lagroomConsole, lagroomPage, lagroomRedis, lagroomRooms } from "./index.ts";

const redis = await lagroomRedis();

/**
 * The reference deployment, which `lagroom serve` runs: every room, the page and the console. `server` may be https.
 * `trusted` is for a server that only people you know can reach: it gives them bots, and a choice of links.
 * `games` go in place of Lagroom's own. `datagrams` opens the UDP port of the same number as the server's.
 */
export default function arena(
  server?: HttpServer,
  data?: string,
  trusted = false,
  games?: Game[],
  datagrams = false,
): Server {
  return defineServer({
    ...redis,
    greet: false,
    transport: new WebSocketTransport({ server }),
    rooms: lagroomRooms({ games, datagrams, bots: trusted, playersChoose: trusted }),
    express: (app) => void app.use("/console", lagroomConsole({ data, quiet: true })).use(lagroomPage()),
  });
}

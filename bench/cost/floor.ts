import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { Ticker } from "../../plugins/motion/ticker.ts";

const TICK_MS = 1000 / 15;
const FRAME = Buffer.alloc(4);

/**
 * Bare `ws` with no game: it reads every frame, and sends each client four bytes at each tick, on the same schedule as
 * our rooms. A connection's path names its room. Returns a function that opens a room, and gives its epoch.
 */
export function serveFloor(server: Server): (roomId: string) => number {
  const rooms = new Map<string, Set<WebSocket>>();
  new WebSocketServer({ server }).on("connection", (socket, { url = "" }) => {
    const sockets = rooms.get(url.slice(1))!.add(socket);
    socket.on("message", () => {}).on("close", () => sockets.delete(socket));
  });
  return (roomId) => {
    const sockets = new Set<WebSocket>();
    let used = false;
    const ticker = new Ticker(TICK_MS, () => {
      ticker.stir();
      for (const socket of sockets) socket.send(FRAME);
      used ||= sockets.size > 0;
      if (used && sockets.size === 0 && rooms.delete(roomId)) ticker.stop();
    });
    rooms.set(roomId, sockets);
    ticker.start();
    return performance.now() - ticker.nowMs;
  };
}

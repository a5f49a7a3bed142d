import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { scheduler } from "../../../core/scheduler.ts";
import { choosePhase } from "../../../rooms/plugins/phases.ts";

const TICK_MS = 1000 / 30;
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
    const { epochMs, tally } = choosePhase(TICK_MS);
    tally.rooms++;
    let used = false;
    const stop = scheduler.every(
      TICK_MS,
      () => {
        for (const socket of sockets) socket.send(FRAME);
        used ||= sockets.size > 0;
        if (!used || sockets.size > 0) return;
        rooms.delete(roomId);
        tally.rooms--;
        stop();
      },
      epochMs + TICK_MS,
    );
    rooms.set(roomId, sockets);
    return epochMs;
  };
}

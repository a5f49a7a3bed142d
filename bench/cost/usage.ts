import type { Server } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** What a whole process uses each second. Bytes are those of its sockets, so they include WebSocket framing. */
export interface Usage {
  cpuMs: number;
  bytesUp: number;
  bytesDown: number;
}

/** Returns a function that measures this process and its server for so many milliseconds. */
export function meterUsage(http: Server): (ms: number) => Promise<Usage> {
  const sockets = new Set<Socket>();
  http.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  return async (ms) => {
    // A socket that closes meanwhile, as an idle one of the matchmaker's does, keeps its counts.
    const measured = [...sockets];
    const total = (key: "bytesRead" | "bytesWritten"): number => measured.reduce((sum, it) => sum + it[key], 0);
    const [up, down, startMs, cpu] = [total("bytesRead"), total("bytesWritten"), performance.now(), process.cpuUsage()];
    await sleep(ms);
    const { user, system } = process.cpuUsage(cpu);
    const seconds = (performance.now() - startMs) / 1000;
    return {
      cpuMs: (user + system) / 1000 / seconds,
      bytesUp: (total("bytesRead") - up) / seconds,
      bytesDown: (total("bytesWritten") - down) / seconds,
    };
  };
}

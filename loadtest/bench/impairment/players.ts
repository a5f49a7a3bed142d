// The benchmark's clients, in a process of their own. Each sends poses until its socket closes.
import { randomFillSync } from "node:crypto";
import { WebSocket } from "ws";
import { POSE_BYTES, POSE_HEADER, PERIOD_MS } from "./traffic.ts";

const JOIN_ROOM = 10;

function play(url: string, phaseMs: number): void {
  const socket = new WebSocket(url);
  const frame = Buffer.concat([Buffer.from(POSE_HEADER), Buffer.alloc(POSE_BYTES)]);
  let timer: NodeJS.Timeout | undefined;
  const sendPose = (): void => socket.send(randomFillSync(frame, POSE_HEADER.length, 12));
  socket.once("message", () => {
    socket.send(Buffer.from([JOIN_ROOM]));
    timer = setTimeout(() => (timer = setInterval(sendPose, PERIOD_MS)), phaseMs);
  });
  socket.on("close", () => clearTimeout(timer));
}

process.on("message", (urls: string[]) => urls.forEach((url) => play(url, Math.random() * PERIOD_MS)));
process.on("disconnect", () => process.exit());

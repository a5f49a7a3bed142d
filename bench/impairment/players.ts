// One contender's clients, in a process of their own. They play for as long as they are told to, and end with their server.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { Random } from "../../core/random.ts";
import { PERIOD_MS, POSE_HEADER, POSE_VALUES, type Turn } from "./traffic.ts";

const JOIN_ROOM = 10;
const random = new Random(1);

async function join(url: string): Promise<WebSocket> {
  const socket = new WebSocket(url);
  await once(socket, "message");
  socket.send(Buffer.from([JOIN_ROOM]));
  return socket;
}

async function play(socket: WebSocket, { traffic, ms }: Turn): Promise<void> {
  const frame = Buffer.concat([Buffer.from(POSE_HEADER), Buffer.alloc(2 * POSE_VALUES[traffic])]);
  const send = (): void => {
    for (let at = POSE_HEADER.length; at < frame.length; at += 2) frame.writeInt16LE(random.uniform(-2e4, 2e4), at);
    socket.send(frame);
  };
  await sleep(random.uniform(0, PERIOD_MS));
  send();
  const timer = setInterval(send, PERIOD_MS);
  await sleep(ms);
  clearInterval(timer);
}

process.on("disconnect", () => process.exit());
process.send?.("started");
const [urls] = (await once(process, "message")) as [string[]];
const sockets = await Promise.all(urls.map(join));
process.on("message", (turn: Turn) => sockets.forEach((socket) => void play(socket, turn)));
process.send?.("joined");

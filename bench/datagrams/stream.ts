// Bare TCP with no room on it, which gives the `tcp` loss model far more samples to be judged by than a game does.
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { mean, quantile } from "simple-statistics";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { Wire } from "../../impairment/wire.ts";
import { VirtualTime } from "../../loadtest/virtual/time.ts";
import { dropPackets } from "./namespace.ts";
import { PORT } from "./stage.ts";

export interface Streaming {
  real: boolean;
  loss: number;
  hz: number;
  seconds: number;
}

export interface Delays {
  count: number;
  meanMs: number;
  p99Ms: number;
}

type Send = (message: Uint8Array) => void;
type Arrived = (bytes: number) => void;
/** Opens a connection whose two directions report to these, and returns the functions that send on them. */
type Open = (up: Arrived, down: Arrived) => Promise<Send[]>;

/** The connections are as many as make this many messages a second in all. */
const MESSAGES_PER_S = 2400;
const MESSAGE = new Uint8Array(100);
/** A message that is still stalled this long after the last was sent counts as long as it has waited. */
const DRAIN_MS = 2000;

async function overSockets(): Promise<Open> {
  // This throws outside a namespace, before anything listens.
  dropPackets(0);
  const server = createServer({ noDelay: true }).listen(PORT, "127.0.0.1");
  await once(server, "listening");
  return async (up, down) => {
    const near = connect({ port: PORT, host: "127.0.0.1", noDelay: true });
    const [far] = (await once(server, "connection")) as [Socket];
    far.on("data", ({ length }) => up(length));
    near.on("data", ({ length }) => down(length));
    return [near, far].map((socket) => (message) => void socket.write(message));
  };
}

const overModel =
  (loss: number, random: Random): Open =>
  (up, down) => {
    const wire = new Wire(random.fork(random.uniform()));
    wire.set({ loss: { rate: loss } });
    return Promise.resolve([
      (message) => wire.send(wire.up, message, { deliver: () => up(message.length) }),
      (message) => wire.send(wire.down, message, { deliver: () => down(message.length) }),
    ]);
  };

export default async function stream({ real, loss, hz, seconds }: Streaming): Promise<Delays> {
  const random = new Random(1);
  const time = real ? undefined : await VirtualTime.start({});
  const advance = (ms: number): Promise<void> => time?.advance(ms) ?? sleep(ms);
  const open = real ? await overSockets() : overModel(loss, random);
  const delaysMs: number[] = [];
  /** For each direction of each connection, when the messages that are on their way were sent. */
  const queues: number[][] = [];
  const sends: Send[] = [];
  const watch = (): Arrived => {
    const sentMs: number[] = [];
    queues.push(sentMs);
    let bytes = 0;
    return (more) => {
      for (bytes += more; bytes >= MESSAGE.length; bytes -= MESSAGE.length) {
        const atMs = sentMs.shift()!;
        if (atMs < endMs) delaysMs.push(performance.now() - atMs);
      }
    };
  };
  while (sends.length * hz < MESSAGES_PER_S) sends.push(...(await open(watch(), watch())));
  if (real) dropPackets(loss);
  const endMs = performance.now() + 1000 * seconds;
  sends.forEach((send, i) => {
    const sendOne = (): void => {
      queues[i]!.push(performance.now());
      send(MESSAGE);
    };
    scheduler.every(1000 / hz, sendOne, performance.now() + random.uniform(0, 1000 / hz));
  });
  await advance(1000 * seconds + DRAIN_MS);
  for (const atMs of queues.flat()) if (atMs < endMs) delaysMs.push(performance.now() - atMs);
  return { count: delaysMs.length, meanMs: mean(delaysMs), p99Ms: quantile(delaysMs, 0.99) };
}

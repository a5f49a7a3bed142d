import { ServerError } from "@colyseus/core";
import type { Command, Redis } from "ioredis";
import { shadow } from "../../core/colyseus/shadow.ts";

/** The most commands that one connection queues during one outage. */
const MOST_COMMANDS = 10_000;
/** Far fewer, so that visitors cannot use up the places that the server's own commands need. */
const MOST_REQUESTS = 500;
export const REDIS_AWAY = "Matchmaking is paused, since the server cannot reach its Redis. Try again later.";

/** Colyseus's hashes of rooms and of processes, in which each write replaces the field's last one. */
const LISTINGS = ["roomcaches", "roomcount"];
/** Colyseus does not await these, so one that failed would end the process. It renews its subscriptions by itself. */
const MESSAGING = ["publish", "subscribe", "unsubscribe"];
/** What ioredis sends to open and close a connection. */
const HANDSHAKE = ["auth", "hello", "select", "client", "info", "quit"];

const away = new Set<Redis>();
let waitingRequests = 0;

/** Whether one more matchmaking request may start. While Redis is away, each would wait in memory until it is back. */
export function admitRequest(): boolean {
  return away.size === 0 || ++waitingRequests <= MOST_REQUESTS;
}

/** Bounds the commands that wait on a connection while its Redis is away. */
export function boundOutages(redis: Redis): Redis {
  /** The latest write of each listing. */
  const writes = new Map<string, Command>();
  /** ioredis sends the commands that it has kept through the same method again. */
  const accepted = new WeakSet<Command>();
  let waiting = 0;
  /** The commands of a transaction share a stream, and must all wait or all fail. */
  let transaction: unknown;

  const { original: send } = shadow(redis, "sendCommand", (command, stream): unknown => {
    const { name, args } = command;
    if (away.has(redis) && !accepted.has(command) && !HANDSHAKE.includes(name)) {
      const listing = LISTINGS.includes(args[0] as string);
      if (listing && (name === "hset" || (name === "hdel" && args.length === 2))) {
        writes.set(`${String(args[0])} ${String(args[1])}`, command);
        command.resolve(1);
        return command.promise;
      }
      // The driver shares one read of the rooms among its callers, and would keep a failed one for ever.
      const needed = (name === "hgetall" && args[0] === "roomcaches") || (stream && stream === transaction);
      if (waiting >= MOST_COMMANDS && !needed) {
        if (MESSAGING.includes(name)) command.resolve(0);
        else command.reject(new ServerError(503, `Redis is away, and ${MOST_COMMANDS} commands wait for it already.`));
        return command.promise;
      }
      waiting++;
      transaction = stream;
    }
    accepted.add(command);
    return send(command, stream);
  });

  const over = (): void => {
    away.delete(redis);
    waiting = 0;
    if (away.size === 0) waitingRequests = 0;
  };
  redis.on("close", () => away.add(redis)).on("end", over);
  return redis.on("ready", () => {
    over();
    // A write that fails now is mended by that listing's next one.
    for (const { name, args } of writes.values()) redis.call(name, ...(args as string[])).catch(() => undefined);
    writes.clear();
  });
}

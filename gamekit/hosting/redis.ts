import type { ServerOptions } from "@colyseus/core";
import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { boundOutages } from "./outage.ts";

const CONNECT_LIMIT_MS = 5000;
/** A Redis that leaves a command unanswered for this long is away, even if its connection looks open. */
const ANSWER_LIMIT_MS = 15_000;
const NO_SCHEME = "give the host and port by which clients reach this very process, such as play.example.com:2567";
const reachable = z.object({ PUBLIC_ADDRESS: z.string(NO_SCHEME).regex(/^(?!.*:\/\/)\S*[^\s/]$/, NO_SCHEME) });

export interface RedisOptions extends Pick<ServerOptions, "presence" | "driver" | "publicAddress"> {
  /** Closes every connection at once. A server that was given these options closes them itself when it shuts down. */
  dispose(): void;
}

/** The method is not enumerable, so that spreading the options gives Colyseus only its own. */
const disposable = (options: Omit<RedisOptions, "dispose">, dispose: () => void): RedisOptions =>
  Object.defineProperty(options, "dispose", { value: dispose }) as RedisOptions;

/**
 * Options for `defineServer` that let several processes share their rooms, if `REDIS_URL` is set. Each process then
 * needs a `PUBLIC_ADDRESS` of its own. Without `REDIS_URL` there are no options, and nothing of Redis is loaded. The
 * URL is `redis://[:PASSWORD@]HOST:PORT` or `rediss://`, and a process that cannot reach it will not start. If Redis
 * later closes its connection or answers nothing for 15 s, the first 500 matchmaking requests wait, and later ones get
 * status 503. Up to 10,000 commands wait on a connection. Past that, a published message is dropped and any other
 * command rejects, so catch your own.
 */
export async function lagroomRedis(env: Record<string, string | undefined> = process.env): Promise<RedisOptions> {
  // The address may hold a password, so no message quotes it whole.
  const names = typeof env === "object" && env !== null ? Object.keys(env) : undefined;
  const misnamed =
    env !== process.env &&
    !env?.REDIS_URL &&
    names?.some((name) => /^(redis_?)?ur[il]$/i.test(name) && name !== "REDIS_URL");
  if (!names || misnamed || typeof (env.REDIS_URL ?? "") !== "string")
    throw new LagroomError("lagroomRedis takes variables as process.env has them: { REDIS_URL, PUBLIC_ADDRESS }.");
  const url = env.REDIS_URL?.trim();
  if (!url) return disposable({}, () => {});
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url))
    throw new LagroomError("REDIS_URL must be an address such as redis://localhost:6379.");
  const { PUBLIC_ADDRESS } = parse("environment for REDIS_URL", reachable, env);
  const [{ Redis }, { RedisPresence }, { RedisDriver }] = await Promise.all([
    import("ioredis"),
    import("@colyseus/redis-presence"),
    import("@colyseus/redis-driver"),
  ]);

  const probe = new Redis(url, {
    lazyConnect: true,
    connectTimeout: CONNECT_LIMIT_MS,
    commandTimeout: CONNECT_LIMIT_MS,
  });
  let cause: Error | undefined;
  probe.on("error", (error: Error) => (cause ??= error));
  try {
    await probe.connect();
    await probe.ping();
  } catch (error) {
    throw new LagroomError(`Cannot use Redis at ${new URL(url).host} (${String(cause ?? error)}). Check REDIS_URL.`);
  } finally {
    probe.disconnect();
  }
  const connections = new Set<InstanceType<typeof Redis>>();
  const kept = (redis: InstanceType<typeof Redis>): InstanceType<typeof Redis> => {
    connections.add(redis);
    return redis.once("end", () => connections.delete(redis));
  };
  // Commands wait out an outage. One that failed instead would be an uncaught error, and end every room.
  const connect = (): InstanceType<typeof Redis> =>
    kept(boundOutages(new Redis(url, { maxRetriesPerRequest: null, socketTimeout: ANSWER_LIMIT_MS })));
  const publisher = connect();
  // The presence copies its connection: with options to subscribe, and with none for a pop that may block for long.
  const { original: copy } = shadow(publisher, "duplicate", (options): InstanceType<typeof Redis> =>
    kept(options ? boundOutages(copy(options)) : copy({ socketTimeout: undefined })),
  );
  return disposable(
    { presence: new RedisPresence(publisher), driver: new RedisDriver(connect()), publicAddress: PUBLIC_ADDRESS },
    () => connections.forEach((redis) => redis.disconnect()),
  );
}

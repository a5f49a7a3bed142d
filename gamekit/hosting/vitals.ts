import type { IncomingMessage, ServerResponse } from "node:http";
import { LagroomError, quote } from "../../core/error.ts";
import { requireCalled } from "./called.ts";

/** How a process fared in the last second. */
export interface Vitals {
  /** The CPU used, where 100 is one whole core. */
  cpuPercent: number;
  /** The resident set size. */
  memoryMb: number;
  /** The event loop's longest delay. */
  loopDelayMs: number;
}

export interface VitalsHandler {
  (request: IncomingMessage, response: ServerResponse): void;
  /** Stops measuring. */
  dispose(): void;
}

const PERIOD_MS = 1000;
const RESOLUTION_MS = 10;

/** An HTTP handler that gives this process's `Vitals` as JSON, for `lagroom loadtest --vitals`. */
export function lagroomVitals(...none: []): VitalsHandler {
  const [given] = none as unknown[];
  requireCalled("lagroomVitals", given);
  if (given !== undefined) throw new LagroomError(`lagroomVitals takes no options, and was given ${quote(given)}.`);
  const delays = process.getBuiltinModule("node:perf_hooks").monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  let before = { atMs: performance.now(), cpu: process.cpuUsage() };
  let last: Vitals | undefined;
  const read = (): Vitals => {
    const { user, system } = process.cpuUsage(before.cpu);
    return {
      cpuPercent: (user + system) / 10 / (performance.now() - before.atMs),
      memoryMb: process.memoryUsage.rss() / 2 ** 20,
      // Node records the whole time between two turns of its timer.
      loopDelayMs: Math.max(0, delays.max / 1e6 - RESOLUTION_MS),
    };
  };
  delays.enable();
  const timer = setInterval(() => {
    last = read();
    before = { atMs: performance.now(), cpu: process.cpuUsage() };
    delays.reset();
  }, PERIOD_MS).unref();
  const handler = (_request: IncomingMessage, response: ServerResponse): void => {
    response.writeHead(200, { "content-type": "application/json", "cache-control": "no-store" });
    response.end(JSON.stringify(last ?? read()));
  };
  const dispose = (): void => {
    clearInterval(timer);
    delays.disable();
  };
  return Object.assign(handler, { dispose });
}

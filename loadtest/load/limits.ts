import { LagroomError, oneOf, quote } from "../../core/error.ts";
import { PERCENTILES, TIMES } from "./tally.ts";

export interface Limit {
  /** A path into the result, such as `joinMs.p99`. */
  figure: string;
  bound: "most" | "least";
  limit: number;
}

export interface Verdict extends Limit {
  /** Null if it was not measured, which fails. */
  value: number | null;
  held: boolean;
}

const FIGURES = [
  ...["joined", "errors", "disconnects", "trials", "completed", "drops", "upBytesPerS", "downBytesPerS"],
  ...["refusals", "lostReplays", "datagramShare"],
  ...["server.cpuPercent", "server.memoryMb"],
  ...[...TIMES, "server.loopDelayMs"].flatMap((name) => Object.keys(PERCENTILES).map((part) => `${name}.${part}`)),
];

export function parseLimit(text: string): Limit {
  const [, name, sign, limit] = /^\s*([\w.]+)\s*([<>]?=)\s*(\d+(?:\.\d+)?)\s*$/.exec(text) ?? [];
  if (!name) throw new LagroomError(`Write a limit as FIGURE=MOST or FIGURE>=LEAST, not ${quote(text)}.`);
  return { figure: oneOf("figure", name, FIGURES), bound: sign === ">=" ? "least" : "most", limit: Number(limit) };
}

export function judge(result: object, limit: Limit): Verdict {
  const found = limit.figure
    .split(".")
    .reduce<unknown>((part, key) => (part as Record<string, unknown> | null)?.[key], result);
  const value = typeof found === "number" ? found : null;
  return {
    ...limit,
    value,
    held: value !== null && (limit.bound === "most" ? value <= limit.limit : value >= limit.limit),
  };
}

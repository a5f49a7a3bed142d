import { build, decodeFromCompressedBase64, encodeIntoCompressedBase64, type Histogram } from "hdr-histogram-js";

export const COUNTS = [
  "clients",
  "joined",
  "left",
  "errors",
  "disconnects",
  "trials",
  "completed",
  "drops",
  "refusals",
  "replays",
  "lostReplays",
  "bytesUp",
  "bytesDown",
  "messagesUp",
  "messagesDown",
  "cpuMs",
  "pathChecks",
  "onChannel",
] as const;
export const TIMES = ["joinMs", "roundTripMs", "extraTripMs", "patchGapMs", "generatorLagMs"] as const;
export type Count = (typeof COUNTS)[number];
export type Time = (typeof TIMES)[number];

export const PERCENTILES = { p50: 50, p95: 95, p99: 99, max: 100 };
export type Percentiles = Record<keyof typeof PERCENTILES, number>;

/** A tally as it crosses from a worker. */
export interface Packed {
  counts: Record<Count, number>;
  times: Record<Time, string>;
  causes: Map<string, number>;
  whyLost: string;
}

const MOST_CAUSES = 20;
const CAUSE_LENGTH = 300;

export const recordOf = <Key extends string, T>(keys: readonly Key[], valueOf: (key: Key) => T): Record<Key, T> =>
  Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, T>;

/** Times, kept in microseconds to within 1%. */
export class Times {
  constructor(readonly histogram: Histogram = build({ numberOfSignificantValueDigits: 2 })) {}

  record(ms: number): void {
    this.histogram.recordValue(Math.max(0, Math.round(ms * 1000)));
  }

  /** Null if nothing was recorded. */
  get percentiles(): Percentiles | null {
    if (this.histogram.totalCount === 0) return null;
    const names = Object.keys(PERCENTILES) as (keyof Percentiles)[];
    return recordOf(names, (name) => Math.round(this.histogram.getValueAtPercentile(PERCENTILES[name]) / 10) / 100);
  }
}

/** What bots have counted and timed over some stretch of a run. */
export class Tally {
  counts = recordOf(COUNTS, () => 0);
  times = recordOf(TIMES, () => new Times());
  /** Errors by their message. */
  causes = new Map<string, number>();
  /** Why the last replay that lost its place did so. */
  whyLost = "";

  error(error: unknown): void {
    this.counts.errors++;
    this.#blame((error instanceof Error ? error.message || error.name : String(error)).slice(0, CAUSE_LENGTH), 1);
  }

  lose(why: string): void {
    this.counts.lostReplays++;
    this.whyLost = why.slice(0, CAUSE_LENGTH);
  }

  /** Returns everything since the last call. */
  take(): Packed {
    const { counts, causes, whyLost } = this;
    const times = recordOf(TIMES, (name) => encodeIntoCompressedBase64(this.times[name].histogram));
    Object.assign(this, new Tally());
    return { counts, times, causes, whyLost };
  }

  add({ counts, times, causes, whyLost }: Packed): this {
    this.whyLost = whyLost || this.whyLost;
    for (const name of COUNTS) this.counts[name] += counts[name];
    for (const name of TIMES) this.times[name].histogram.add(decodeFromCompressedBase64(times[name]));
    for (const [cause, count] of causes) this.#blame(cause, count);
    return this;
  }

  #blame(cause: string, count: number): void {
    const key = this.causes.has(cause) || this.causes.size < MOST_CAUSES ? cause : "Other errors";
    this.causes.set(key, (this.causes.get(key) ?? 0) + count);
  }
}

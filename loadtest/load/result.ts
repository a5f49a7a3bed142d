import { mean } from "simple-statistics";
import type { Vitals } from "../../gamekit/hosting/vitals.ts";
import { judge, type Verdict } from "./limits.ts";
import type { Plan } from "./options.ts";
import { type Packed, type Percentiles, recordOf, Tally, type Time, Times, TIMES } from "./tally.ts";
import { shown } from "./target.ts";

/** A worker whose timers are later than this (p95) no longer plays or measures as real clients would. */
export const MOST_LAG_MS = 25;

/** Replays that keep losing their place are replaced so often that they no longer load a server as play does. */
export const replaysFit = ({ replays, lostReplays }: Figures): boolean => lostReplays <= replays / 3;

/** What was counted and timed over a stretch of a run. A time that was never measured is null. */
export interface Figures extends Record<Time, Percentiles | null> {
  /** Joins that were tried, churn's included. */
  clients: number;
  joined: number;
  errors: number;
  /** Connections that broke, whether or not they came back. */
  disconnects: number;
  /** Trials that ended, those of them that were completed, and the objects dropped in them. Light clients add none. */
  trials: number;
  completed: number;
  drops: number;
  /** What the server refused of a game's full bots. */
  refusals: number;
  /** Rooms that light clients opened, and those of them that went another way than their tape and were replaced. */
  replays: number;
  lostReplays: number;
  /** For each bot, with WebSocket framing. */
  upBytesPerS: number;
  downBytesPerS: number;
  upMessagesPerS: number;
  downMessagesPerS: number;
  /** The share of the bots' time in which their motion went by datagram. */
  datagramShare: number;
  /** The share of one core that all the workers used together. */
  generatorCpuPercent: number;
}

/** About one second of a run. */
export interface Moment extends Figures {
  atS: number;
  ramping: boolean;
  /** Bots in rooms. */
  playing: number;
  server: Vitals | null;
}

/** Counts and join times cover the whole run. Everything else starts when the ramp ends. */
export interface LoadResult extends Figures {
  version: 1;
  game: string;
  /** Null for the local server. */
  url: string | null;
  rooms: number;
  /** Those of the rooms that had full bots. The others had light clients. */
  fullRooms: number;
  workers: number;
  links: { link: string; weight: number }[];
  durationS: number;
  interrupted: boolean;
  /** False if the generator was the bottleneck, or its replays did not fit. `generatorLagMs` is that of its slowest worker. */
  valid: boolean;
  /** Whether every limit held. */
  passed: boolean;
  limits: Verdict[];
  /** The mean CPU, the most memory, and percentiles of each second's longest delay. */
  server: { cpuPercent: number; memoryMb: number; loopDelayMs: Percentiles | null } | null;
  /** How often each error came. */
  causes: Record<string, number>;
  /** Why the last lost replay was lost, or "". */
  whyLost: string;
  timeline: Moment[];
}

const tenths = (value: number): number => Math.round(value * 10) / 10;

/** The workers' tallies over a stretch of time. */
class Stretch {
  readonly tally = new Tally();
  readonly #lags: Times[] = [];
  readonly vitals: Vitals[] = [];
  seconds = 0;
  #botSeconds = 0;

  add(byWorker: Packed[], seconds: number, bots: number, vitals: Vitals | null): this {
    byWorker.forEach((packed, i) => {
      this.tally.add(packed);
      (this.#lags[i] ??= new Times()).histogram.add(new Tally().add(packed).times.generatorLagMs.histogram);
    });
    this.seconds += seconds;
    this.#botSeconds += bots * seconds;
    if (vitals) this.vitals.push(vitals);
    return this;
  }

  get figures(): Figures {
    const { left: _left, bytesUp, bytesDown, messagesUp, messagesDown, cpuMs, ...rest } = this.tally.counts;
    const { pathChecks, onChannel, ...counts } = rest;
    const rate = (sum: number): number => (this.#botSeconds > 0 ? sum / this.#botSeconds : 0);
    const lags = this.#lags.flatMap((lag) => lag.percentiles ?? []).sort((a, b) => b.p95 - a.p95);
    return {
      ...counts,
      upBytesPerS: Math.round(rate(bytesUp)),
      downBytesPerS: Math.round(rate(bytesDown)),
      upMessagesPerS: tenths(rate(messagesUp)),
      downMessagesPerS: tenths(rate(messagesDown)),
      datagramShare: pathChecks > 0 ? Math.round((100 * onChannel) / pathChecks) / 100 : 0,
      generatorCpuPercent: this.seconds > 0 ? tenths(cpuMs / this.seconds / 10) : 0,
      ...recordOf(TIMES, (name) => this.tally.times[name].percentiles),
      generatorLagMs: lags[0] ?? null,
    };
  }
}

/** Gathers a run, second by second. */
export class Ledger {
  readonly #whole = new Stretch();
  readonly #steady = new Stretch();
  readonly #timeline: Moment[] = [];
  #playing = 0;

  constructor(readonly plan: Plan) {}

  add(byWorker: Packed[], seconds: number, ramping: boolean, server: Vitals | null): Moment {
    const before = this.#playing;
    for (const { counts } of byWorker) this.#playing += counts.joined - counts.left;
    const second = new Stretch();
    for (const stretch of [second, this.#whole, ...(ramping ? [] : [this.#steady])])
      stretch.add(byWorker, seconds, (before + this.#playing) / 2, server);
    const moment = { atS: tenths(this.#whole.seconds), ramping, playing: this.#playing, ...second.figures, server };
    this.#timeline.push(moment);
    return moment;
  }

  result(interrupted: boolean): LoadResult {
    const { game, url, rooms, fullRooms, workers, links, limits } = this.plan;
    const measured = this.#steady.seconds > 0 ? this.#steady : this.#whole;
    const { clients, joined, errors, disconnects, trials, completed, drops, joinMs } = this.#whole.figures;
    const { refusals, replays, lostReplays } = this.#whole.figures;
    const figures = {
      ...measured.figures,
      ...{ clients, joined, errors, disconnects, trials, completed, drops, joinMs, refusals, replays, lostReplays },
      server: summarise(measured.vitals),
    };
    const verdicts = limits.map((limit) => judge(figures, limit));
    return {
      version: 1,
      ...{ game, url: url ? shown(url) : null, rooms, fullRooms, workers },
      links: links.map(({ link, weight }) => ({ link: typeof link === "string" ? link : nameOf(link), weight })),
      durationS: tenths(this.#steady.seconds),
      interrupted,
      valid: (figures.generatorLagMs?.p95 ?? 0) <= MOST_LAG_MS && replaysFit(figures),
      passed: verdicts.every(({ held }) => held),
      ...figures,
      limits: verdicts,
      causes: Object.fromEntries(this.#whole.tally.causes),
      whyLost: this.#whole.tally.whyLost,
      timeline: [...this.#timeline],
    };
  }
}

const nameOf = (link: object): string =>
  JSON.stringify(link, (key, value: unknown) => (key === "trace" ? "..." : value));

function summarise(vitals: Vitals[]): LoadResult["server"] {
  if (vitals.length === 0) return null;
  const delays = new Times();
  for (const { loopDelayMs } of vitals) delays.record(loopDelayMs);
  return {
    cpuPercent: tenths(mean(vitals.map(({ cpuPercent }) => cpuPercent))),
    memoryMb: tenths(vitals.reduce((most, { memoryMb }) => Math.max(most, memoryMb), 0)),
    loopDelayMs: delays.percentiles,
  };
}

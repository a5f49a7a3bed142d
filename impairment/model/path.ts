import type { Random } from "../../core/random.ts";
import type { Conditions } from "../profile.ts";
import type { Frame, Pass } from "./frame.ts";
import type { Hold } from "./hold.ts";
import { lossModel } from "./loss.ts";
import { type Bottleneck, replayCapacity, replayDelays } from "./replay.ts";
import { type Recovery, Stall } from "./stall.ts";
import { Tally } from "./tally.ts";

const REORDER_MS = 100;
/** A router drops the datagrams that it cannot send within about this long. */
const LONGEST_BACKLOG_MS = 1000;

/** Takes a frame whose `atMs` is now its time of arrival. Frames with equal times must arrive in this order. */
export type Depart = (frame: Frame) => void;

export interface PathSetting {
  conditions: Conditions;
  outage: boolean;
  hold: Hold | undefined;
  roundTripMs: number;
  traceStartMs: number;
  random: Random;
}

/** One direction of a link. A frame meets the burst hold, then loss, then the rate limit, then the delay. */
export class Path extends Tally {
  /** Nothing in the conditions touches a frame. */
  clean = true;
  /** The delay, if that is all there is. Such frames skip the other stages. */
  #onlyDelayMs: number | undefined;
  readonly #depart: Depart;
  #setting!: PathSetting;
  #recovery!: Recovery;
  #tracedDelayMs: ((nowMs: number) => number) | undefined;
  #capacity: Bottleneck | undefined;
  /** When the rate limit has sent all that it was given. */
  #freeMs = 0;
  /** When the last frame that keeps its order arrives. */
  #lastMs = 0;
  readonly #stall = new Stall((frame, nowMs) => this.#travel(frame, nowMs));

  constructor(depart: Depart) {
    super();
    this.#depart = depart;
  }

  /** `wakeMs` is for ever, whatever is sent. */
  get steady(): boolean {
    return this.#onlyDelayMs !== undefined;
  }

  /** When a hold ends or a lost frame is tried again. */
  get wakeMs(): number {
    return Math.min(this.#setting.hold?.nextMs ?? Infinity, this.#stall.nextMs);
  }

  get stalledSinceMs(): number {
    return this.#stall.oldest?.sentMs ?? Infinity;
  }

  /** Frames that are already travelling keep their times, and later ones stay behind them. */
  configure(setting: PathSetting, nowMs: number): void {
    const { conditions, outage, hold, roundTripMs, traceStartMs, random } = setting;
    const { delayMs, jitterMs, loss, rateKbps, trace, reorder, duplicate } = conditions;
    const replay = trace?.kind === "delay" ? replayDelays(trace, traceStartMs) : undefined;
    const isLost = loss?.rate ? lossModel(loss, random.fork("loss"), nowMs) : undefined;
    this.#setting = setting;
    this.#recovery = {
      isLost: (atMs) => Boolean(isLost?.(atMs) || replay?.isLost(atMs)),
      redundant: loss?.recovery === "redundant",
      roundTripMs,
    };
    this.#tracedDelayMs = replay?.delayMs;
    this.#capacity = trace?.kind === "capacity" ? replayCapacity(trace, traceStartMs) : undefined;
    this.#freeMs = 0;
    const varies = outage || hold || isLost || jitterMs || rateKbps || trace || reorder || duplicate;
    this.#onlyDelayMs = varies ? undefined : (delayMs ?? 0);
    this.clean = this.#onlyDelayMs === 0;
    if (outage) this.#stall.nextMs = Infinity;
    else this.#stall.release(nowMs);
  }

  send(frame: Frame, nowMs: number): void {
    this.entered(frame);
    if (this.#onlyDelayMs !== undefined) {
      frame.atMs = this.#lastMs = Math.max(this.#lastMs, nowMs + this.#onlyDelayMs);
      this.#depart(frame);
    } else if (this.#setting.hold) this.#setting.hold.send(frame, nowMs, this.#transmit);
    else this.#transmit(frame, nowMs);
  }

  /** Does what `wakeMs` was waiting for. */
  wake(): void {
    const { hold } = this.#setting;
    if (hold && hold.nextMs <= this.#stall.nextMs) hold.release(hold.nextMs);
    else this.#stall.retry(this.#stall.nextMs, this.#recovery);
  }

  discard(): void {
    this.#setting.hold?.discard();
    this.#stall.discard();
    this.#lastMs = this.#freeMs = this.queued = this.queuedBytes = 0;
  }

  readonly #transmit: Pass = (frame, nowMs) => {
    const { outage, conditions, random } = this.#setting;
    frame.lost = outage || this.#recovery.isLost(nowMs);
    if (!frame.datagram) {
      if (outage) this.#stall.park(frame, nowMs);
      else this.#stall.send(frame, nowMs, this.#recovery);
    } else if (frame.lost || this.#freeMs > nowMs + LONGEST_BACKLOG_MS) {
      this.dropped(frame);
    } else {
      this.#travel(frame, nowMs);
      if (!conditions.duplicate || random.uniform() >= conditions.duplicate) return;
      const twin = { ...frame };
      this.entered(twin);
      this.#travel(twin, nowMs);
    }
  };

  #travel(frame: Frame, nowMs: number): void {
    const { conditions, random } = this.#setting;
    const { delayMs = 0, jitterMs, rateKbps, reorder } = conditions;
    let sentMs = nowMs;
    if (rateKbps) sentMs = this.#freeMs = Math.max(nowMs, this.#freeMs) + (8 * frame.bytes) / rateKbps;
    if (this.#capacity) sentMs = this.#capacity(frame.bytes, sentMs);
    if (!rateKbps) this.#freeMs = sentMs;
    const variedMs = (jitterMs ? random.uniform(-jitterMs, jitterMs) : 0) + (this.#tracedDelayMs?.(nowMs) ?? 0);
    frame.atMs = this.#lastMs = Math.max(this.#lastMs, sentMs + Math.max(0, delayMs + variedMs));
    if (frame.datagram && reorder && random.uniform() < reorder) frame.atMs += REORDER_MS;
    this.#depart(frame);
  }
}

import type { Random } from "../../core/random.ts";
import { type Conditions, nominalDelayMs } from "../profile.ts";
import type { Frame, Pass } from "./frame.ts";
import type { BurstHold } from "./hold.ts";
import { type IsLost, lossModel } from "./loss.ts";
import { type Bottleneck, replayCapacity, replayDelays } from "./replay.ts";
import { Stall } from "./stall.ts";
import { Tally } from "./tally.ts";
import { End, type Way } from "./tcp/end.ts";

/** What one direction of one link may hold. */
export const QUEUE_CAP = { frames: 16_384, bytes: 8 * 1024 * 1024, waitMs: 120_000 } as const;

const REORDER_MS = 100;
/** A router drops the datagrams that it cannot send within about this long. */
const LONGEST_BACKLOG_MS = 1000;

/** Takes a frame whose `atMs` is now its time of arrival. Frames with equal times must arrive in this order. */
export type Depart = (frame: Frame) => void;

export interface PathSetting {
  conditions: Conditions;
  outage: boolean;
  /** Whether these conditions are the last, with no step of a scenario after them. */
  lasting: boolean;
  hold: BurstHold | undefined;
  traceStartMs: number;
  random: Random;
}

/** One direction of a link. A frame meets the burst hold, then loss, then the rate limit, then the delay. */
export class Pipe extends Tally {
  /** True while the conditions neither delay, lose nor copy any frame. */
  clean = true;
  /** The delay, if it is the only impairment and will not change. */
  #steadyMs: number | undefined;
  /** When the last frame that keeps its order arrives. */
  #lastMs = 0;
  readonly #depart: Depart;
  #setting!: PathSetting;
  #isLost!: IsLost;
  /** Whether a reliable frame may be lost, and is then mended by TCP. */
  #needsTcp = false;
  /** The end that sends this way. A link on which TCP has nothing to mend has none. */
  #tcp: End | undefined;
  #tracedDelayMs: ((nowMs: number) => number) | undefined;
  #capacity: Bottleneck | undefined;
  /** When the rate limit has sent all that it was given. */
  #freeMs = 0;
  readonly #stall = new Stall((frame, nowMs) => this.#travel(frame, nowMs));

  constructor(depart: Depart) {
    super();
    this.#depart = depart;
  }

  /** Starts TCP afresh. Call it when both directions have been configured, or discarded. */
  static connect(up: Pipe, down: Pipe): void {
    [up.#tcp, down.#tcp] = up.#needsTcp || down.#needsTcp ? End.pair(up.#way, down.#way) : [];
  }

  /** Whether the pipe is unimpaired, will stay so, and has no frame on its way. */
  get idle(): boolean {
    return this.#steadyMs === 0 && this.queued === 0;
  }

  get holdEndMs(): number {
    return this.#setting.hold?.nextMs ?? Infinity;
  }

  /** When a hold ends, or the next step is taken in mending losses. */
  get wakeMs(): number {
    return Math.min(this.holdEndMs, this.#stall.nextMs, this.#tcp?.nextMs ?? Infinity);
  }

  get stalledSinceMs(): number {
    return (this.#stall.oldest ?? this.#tcp?.oldest)?.sentMs ?? Infinity;
  }

  /** Frames that are already travelling keep their times, and later ones stay behind them. */
  configure(setting: PathSetting, nowMs: number): void {
    const { conditions, outage, lasting, hold, traceStartMs, random } = setting;
    const { delayMs = 0, jitterMs, loss, rateKbps, trace, reorder, duplicate } = conditions;
    const replay = trace?.kind === "delay" ? replayDelays(trace, traceStartMs) : undefined;
    const isLost = loss?.rate ? lossModel(loss, random.fork("loss"), nowMs) : undefined;
    this.#setting = setting;
    this.#isLost = (atMs) => Boolean(isLost?.(atMs) || replay?.isLost(atMs));
    this.#needsTcp = !outage && Boolean(isLost ?? replay) && loss?.recovery !== "redundant";
    this.#tracedDelayMs = replay?.delayMs;
    this.#capacity = trace?.kind === "capacity" ? replayCapacity(trace, traceStartMs) : undefined;
    this.#freeMs = 0;
    const varies = outage || hold || isLost || jitterMs || rateKbps || trace || reorder || duplicate;
    this.#steadyMs = varies || !lasting ? undefined : delayMs;
    this.clean = !varies && delayMs === 0;
    for (const frame of this.#tcp?.discard() ?? []) this.#stall.park(frame);
    if (outage) this.#stall.nextMs = Infinity;
    else this.#stall.release(nowMs);
  }

  capPassedBy({ bytes }: Frame): "frames" | "bytes" | undefined {
    if (this.queued >= QUEUE_CAP.frames) return "frames";
    return this.queuedBytes + bytes > QUEUE_CAP.bytes ? "bytes" : undefined;
  }

  /** The fast path for a frame that meets only a steady delay: sets its time of arrival, or else returns false. */
  cruise(frame: Frame): boolean {
    if (this.#steadyMs === undefined || this.capPassedBy(frame)) return false;
    this.entered(frame);
    this.#arriveInTurn(frame, frame.sentMs + this.#steadyMs);
    return true;
  }

  send(frame: Frame, nowMs: number): void {
    this.entered(frame);
    if (this.#setting.hold) this.#setting.hold.send(frame, nowMs, this.#transmit);
    else this.#transmit(frame, nowMs);
  }

  /** Does what `wakeMs` was waiting for. */
  wake(): void {
    const { wakeMs } = this;
    if (wakeMs === this.holdEndMs) this.#setting.hold!.release(wakeMs);
    else if (wakeMs === this.#stall.nextMs) this.#stall.retry(wakeMs, this.#isLost);
    else this.#tcp!.wake();
  }

  discard(): void {
    this.#setting.hold?.discard();
    this.#stall.discard();
    this.#lastMs = this.#freeMs = this.queued = this.queuedBytes = 0;
  }

  get #way(): Way {
    const pass: Pass = (frame, nowMs) => this.#travel(frame, nowMs);
    return { isLost: this.#isLost, delayMs: nominalDelayMs(this.#setting.conditions), pass };
  }

  readonly #transmit: Pass = (frame, nowMs) => {
    const { outage, conditions, random } = this.#setting;
    if (this.#needsTcp && !frame.datagram) return this.#tcp!.send(frame, nowMs);
    frame.lost = outage || this.#isLost(nowMs);
    if (!frame.datagram) {
      if (outage) this.#stall.park(frame);
      else this.#stall.send(frame, nowMs);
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
    this.#arriveInTurn(frame, sentMs + Math.max(0, delayMs + variedMs));
    if (frame.datagram && reorder && random.uniform() < reorder) frame.atMs += REORDER_MS;
    this.#depart(frame);
  }

  #arriveInTurn(frame: Frame, earliestMs: number): void {
    frame.atMs = this.#lastMs = Math.max(this.#lastMs, earliestMs);
  }
}

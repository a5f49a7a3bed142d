import { type Cancel, scheduler } from "../../core/scheduler.ts";

/**
 * Rooms that tick together wake the process once, and run while their code is in the processor's caches. Too many at
 * once would keep the last of them waiting, so each hundred gets another quarter of the tick.
 */
const ROOMS_PER_PHASE = 100;
const phases = [0, 0.5, 0.25, 0.75].map((share) => ({ share, rooms: 0 }));

/** A room in which nothing has happened for this long ticks only four times a second. */
export const IDLE_MS = 3000;
const IDLE_TICK_MS = 250;
/** A tick that is later than this shows that the process has stalled. */
const LATE_MS = 50;

const nextMultiple = (least: number, step: number): number => Math.ceil(least / step) * step;

/** A room's time and its ticks. Clients aim their samples at ticks, which fall on whole multiples of `tickMs`. */
export class Ticker {
  readonly #phase =
    phases.find(({ rooms }) => rooms < ROOMS_PER_PHASE) ?? phases.reduce((a, b) => (b.rooms < a.rooms ? b : a));
  #epochMs: number;
  readonly #ticksToIdle: number;
  #quietTicks = 0;
  /** Every this many ticks is run: as `setStride` asked, and as the timer is set. The latter is 0 while it is stopped. */
  #wantedStride = 1;
  #stride = 0;
  #lastTick = -1;
  /** When the time was last read, and so when the process was last known to be running. */
  #awakeMs = 0;
  #cancel: Cancel | undefined;

  /** `onTick` is given the tick's number, and `onStall` the time for which the process did not run. */
  constructor(
    readonly tickMs: number,
    readonly onTick: (tick: number) => void,
    readonly onStall?: (stalledMs: number, nowMs: number) => void,
  ) {
    const [nowMs, { share }] = [performance.now(), this.#phase];
    this.#epochMs = Math.min(nowMs, (Math.floor(nowMs / tickMs - share) + share) * tickMs);
    this.#ticksToIdle = Math.ceil(IDLE_MS / tickMs);
  }

  /**
   * From less than a tick before the ticker was made. A timer or a message may be the first to run after a stall, so
   * the stall is reported here, before anyone can compare the new time with a deadline.
   */
  get nowMs(): number {
    const nowMs = performance.now() - this.#epochMs;
    const stalledMs = this.#stride === 0 ? 0 : nowMs - this.#awakeMs - this.#stride * this.tickMs;
    this.#awakeMs = nowMs;
    if (stalledMs > LATE_MS) this.onStall?.(stalledMs, nowMs);
    return nowMs;
  }

  /** Takes up the time of an earlier ticker. Call it before `start`. */
  setTime(nowMs: number): void {
    this.#epochMs = performance.now() - nowMs;
  }

  /** Does nothing if it is running. */
  start(): void {
    if (this.#cancel) return;
    this.#phase.rooms++;
    this.#every(this.#wantedStride);
  }

  stop(): void {
    if (this.#cancel) this.#phase.rooms--;
    this.#cancel?.();
    this.#cancel = undefined;
    this.#stride = 0;
  }

  get idle(): boolean {
    return this.#quietTicks >= this.#ticksToIdle;
  }

  /** Something has happened, so the room is not idle. */
  stir(): void {
    const wasIdle = this.idle;
    this.#quietTicks = 0;
    if (wasIdle) this.#retime();
  }

  /** From now on, only the ticks whose numbers are multiples of `stride` are run. */
  setStride(stride: number): void {
    this.#wantedStride = stride;
    this.#retime();
  }

  #retime(): void {
    const stride = this.idle ? Math.ceil(IDLE_TICK_MS / this.tickMs) : this.#wantedStride;
    if (stride !== this.#stride && this.#stride !== 0) this.#every(stride);
  }

  #every(stride: number): void {
    // A tick that is already overdue still runs, unless the new stride leaves it out.
    const nowTick = Math.ceil(this.nowMs / this.tickMs);
    const dueTick = this.#stride === 0 || this.#lastTick < 0 ? nowTick : nextMultiple(this.#lastTick + 1, this.#stride);
    const first = nextMultiple(Math.max(this.#lastTick + 1, Math.min(nowTick, dueTick)), stride);
    this.#stride = stride;
    this.#cancel?.();
    this.#cancel = scheduler.every(stride * this.tickMs, this.#tick, this.#epochMs + first * this.tickMs);
  }

  readonly #tick = (dueMs: number): void => {
    this.#quietTicks = Math.min(this.#ticksToIdle, this.#quietTicks + this.#stride);
    this.onTick((this.#lastTick = Math.round((dueMs - this.#epochMs) / this.tickMs)));
    this.#retime();
  };
}

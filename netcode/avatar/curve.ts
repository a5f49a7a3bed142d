import { CHANNELS, type Channels, type Knot, knotOf, LEAST_GAP_MS, type PoseSample } from "./knot.ts";

/** Longer than any buffer. */
const KEPT_MS = 4000;
const MOST_KEPT = 256;
/** A sender at rest looks for motion at every turn, so motion began at most about this long before its sample. */
const WAKE_MS = 60;
/** However long no sample comes, a velocity is followed for at most this long, and an acceleration for this long. */
const COAST_MS = 105;
const BEND_MS = 140;
/** A velocity that has been steady is followed for longer. */
const STEADY_COAST_MS = 300;

/**
 * The places in a piece of the curve: the times for which it holds, its knot's time, the time to the next knot or else
 * how long it coasts, and its count of jumps. Then come four terms for each channel: the value, its rate, the change to
 * the next knot or else the acceleration, and the next knot's rate.
 */
const [FROM, UNTIL, START, SPAN, COAST, JUMPS, TERMS] = [0, 1, 2, 3, 4, 5, 6];

/** `timeMs` at first, and never more than `mostMs`, with a gentle bend between. */
function saturated(timeMs: number, mostMs: number): number {
  const squared = (timeMs * timeMs) / (mostMs * mostMs);
  return timeMs / Math.sqrt(Math.sqrt(1 + squared * squared));
}

/** The best guess at where a head or a hand is at any time: a curve through its samples, and a bounded way beyond. */
export class PoseCurve {
  readonly #knots: Knot[] = [];
  /** The stretch that was last asked for, in one block of memory. In a crowd, reading the knots would miss the cache. */
  readonly #piece = Array.from({ length: TERMS + 4 * CHANNELS }, () => NaN);

  /** Samples must come in time order. They may be uneven, and any may be missing. */
  push(sample: PoseSample): void {
    const { timeMs, jumps } = sample;
    const knots = this.#knots;
    let last = knots.at(-1);
    if (last?.resting && timeMs - last.timeMs > WAKE_MS) knots.push((last = { ...last, timeMs: timeMs - WAKE_MS }));
    const before = knots.findLast((knot) => knot.timeMs <= timeMs - LEAST_GAP_MS);
    const knot = knotOf(sample, last, before?.jumps === jumps ? before : undefined);
    if (last?.jumps === jumps && !last.resting) {
      // The last knot now has neighbours on both sides, which say how it moved better than its estimate did.
      const from = knots.at(-2)?.jumps === jumps ? knots.at(-2)! : last;
      for (let i = 0; i < CHANNELS; i++) last.rates[i] = (knot.values[i]! - from.values[i]!) / (timeMs - from.timeMs);
    }
    knots.push(knot);
    this.#piece[FROM] = NaN;
    while (knots.length > MOST_KEPT || knots[0]!.timeMs < timeMs - KEPT_MS) knots.shift();
  }

  /** Gives up the prediction, so that the curve ends at the newest sample. */
  halt(): void {
    this.#knots.at(-1)?.rates.fill(0);
    this.#knots.at(-1)?.accelerations.fill(0);
    this.#piece[FROM] = NaN;
  }

  /** Writes the pose at a time into `into`, and returns the count of jumps by then. The curve must have a sample. */
  at(timeMs: number, into: Channels): number {
    const piece = this.#piece;
    if (!(timeMs >= piece[FROM]! && timeMs < piece[UNTIL]!)) this.#load(timeMs);
    const sinceMs = Math.max(0, timeMs - piece[START]!);
    let rateMs: number;
    let change: number;
    let endRateMs = 0;
    if (piece[SPAN]! > 0) {
      // This is a cubic Hermite curve.
      const k = sinceMs / piece[SPAN]!;
      rateMs = sinceMs * (1 - k) * (1 - k);
      change = k * k * (3 - 2 * k);
      endRateMs = sinceMs * k * (k - 1);
    } else {
      rateMs = saturated(sinceMs, piece[COAST]!);
      change = saturated(sinceMs, BEND_MS) ** 2 / 2;
    }
    for (let i = 0, at = TERMS; i < CHANNELS; i++, at += 4)
      into[i] = piece[at]! + piece[at + 1]! * rateMs + piece[at + 2]! * change + piece[at + 3]! * endRateMs;
    return piece[JUMPS]!;
  }

  #load(timeMs: number): void {
    const knots = this.#knots;
    const piece = this.#piece;
    let index = knots.length - 1;
    while (index > 0 && knots[index]!.timeMs > timeMs) index--;
    const a = knots[index]!;
    const next = index + 1 < knots.length ? knots[index + 1] : undefined;
    const b = next?.jumps === a.jumps ? next : undefined;
    piece[FROM] = index > 0 ? a.timeMs : -Infinity;
    piece[UNTIL] = next?.timeMs ?? Infinity;
    piece[START] = a.timeMs;
    piece[SPAN] = b ? b.timeMs - a.timeMs : 0;
    piece[COAST] = COAST_MS + (STEADY_COAST_MS - COAST_MS) * a.steadiness ** 2;
    piece[JUMPS] = a.jumps;
    for (let i = 0, at = TERMS; i < CHANNELS; i++, at += 4) {
      piece[at] = a.values[i]!;
      piece[at + 1] = a.rates[i]!;
      piece[at + 2] = b ? b.values[i]! - a.values[i]! : a.accelerations[i]!;
      piece[at + 3] = b ? b.rates[i]! : 0;
    }
  }
}

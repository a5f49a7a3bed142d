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

/** `timeMs` at first, and never more than `mostMs`, with a gentle bend between. */
const saturated = (timeMs: number, mostMs: number): number =>
  timeMs / Math.sqrt(Math.sqrt(1 + ((timeMs / mostMs) ** 2) ** 2));

/** The best guess at where a head or a hand is at any time: a curve through its samples, and a bounded way beyond. */
export class PoseCurve {
  readonly #knots: Knot[] = [];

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
      last.rates = knot.values.map((value, i) => (value - from.values[i]!) / (timeMs - from.timeMs));
    }
    knots.push(knot);
    while (knots.length > MOST_KEPT || knots[0]!.timeMs < timeMs - KEPT_MS) knots.shift();
  }

  /** Gives up the prediction, so that the curve ends at the newest sample. */
  halt(): void {
    this.#knots.at(-1)?.rates.fill(0);
    this.#knots.at(-1)?.accelerations.fill(0);
  }

  /** Writes the pose at a time into `into`, and returns the count of jumps by then. The curve must have a sample. */
  at(timeMs: number, into: Channels): number {
    const knots = this.#knots;
    let index = knots.length - 1;
    while (index > 0 && knots[index]!.timeMs > timeMs) index--;
    const a = knots[index]!;
    const b = index + 1 < knots.length ? knots[index + 1] : undefined;
    const sinceMs = Math.max(0, timeMs - a.timeMs);
    if (b?.jumps === a.jumps) {
      // This is a cubic Hermite curve.
      const k = sinceMs / (b.timeMs - a.timeMs);
      const blend = k * k * (3 - 2 * k);
      const outMs = sinceMs * (1 - k) * (1 - k);
      const backMs = sinceMs * k * (k - 1);
      for (let i = 0; i < CHANNELS; i++)
        into[i] = a.values[i]! + (b.values[i]! - a.values[i]!) * blend + a.rates[i]! * outMs + b.rates[i]! * backMs;
    } else {
      const coastMs = saturated(sinceMs, COAST_MS + (STEADY_COAST_MS - COAST_MS) * a.steadiness ** 2);
      const bend = saturated(sinceMs, BEND_MS) ** 2 / 2;
      for (let i = 0; i < CHANNELS; i++) into[i] = a.values[i]! + a.rates[i]! * coastMs + a.accelerations[i]! * bend;
    }
    return a.jumps;
  }
}

import type { GameView } from "../view.ts";

/** Measures something in the frames that one viewer was shown. The page and the benchmarks use the same meters. */
export interface Meter<View extends GameView, Value = number> {
  /** `before` is the frame before `view`. */
  see(view: View, before: View): void;
  /** Undefined while there has been nothing to measure. */
  read(): Value | undefined;
}

/** Runs a meter over one viewer's recorded frames. */
export function measure<View extends GameView, Value>(meter: Meter<View, Value>, frames: View[]): Value | undefined {
  for (let i = 1; i < frames.length; i++) meter.see(frames[i]!, frames[i - 1]!);
  return meter.read();
}

/** The same meter, which gives its value as a sentence. */
export function worded<View extends GameView, Value>(
  meter: Meter<View, Value>,
  words: (value: Value) => string,
): Meter<View, string> {
  return {
    see: (view, before) => meter.see(view, before),
    read() {
      const value = meter.read();
      return value === undefined ? undefined : words(value);
    },
  };
}

/** The mean of a value over the frames that have one. */
export function mean<View extends GameView>(of: (view: View, before: View) => number | undefined): Meter<View> {
  let [sum, count] = [0, 0];
  return {
    see(view, before) {
      const value = of(view, before);
      if (value !== undefined) [sum, count] = [sum + value, count + 1];
    },
    read: () => (count > 0 ? sum / count : undefined),
  };
}

/** Of the frames for which `test` has an answer, the number for which it is yes. */
export function count<View extends GameView>(
  test: (view: View, before: View) => boolean | undefined,
): Meter<View, { yes: number; of: number }> {
  let [yes, of] = [0, 0];
  return {
    see(view, before) {
      const answer = test(view, before);
      if (answer !== undefined) [yes, of] = [yes + Number(answer), of + 1];
    },
    read: () => (of > 0 ? { yes, of } : undefined),
  };
}

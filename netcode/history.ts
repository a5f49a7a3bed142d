export interface Timed<T> {
  timeMs: number;
  value: T;
}

/** Longer than any scheme buffers or holds. */
const KEPT_MS = 4000;
const MOST_KEPT = 1024;
/** Extrapolating from two samples closer than this would magnify their noise. */
const SLOPE_MS = 20;

/** The recent samples of one track, in time order. */
export class History<T> {
  readonly samples: Timed<T>[] = [];
  /** Rises with each sample, so that a reader can tell that none has come without looking at them. */
  pushes = 0;

  constructor(readonly blend: (a: T, b: T, k: number) => T) {}

  get newest(): Timed<T> | undefined {
    return this.samples.at(-1);
  }

  /** A sample replaces one of the same time, and an older one is ignored. */
  push(timeMs: number, value: T): void {
    const { samples, newest } = this;
    if (newest && timeMs < newest.timeMs) return;
    if (newest?.timeMs === timeMs) samples.pop();
    samples.push({ timeMs, value });
    this.pushes++;
    while (samples.length > MOST_KEPT || samples[0]!.timeMs < timeMs - KEPT_MS) samples.shift();
  }

  /** The value at a time: interpolated, or extrapolated if that is after the newest sample. */
  at(timeMs: number): T | undefined {
    const { samples, newest } = this;
    if (!newest) return undefined;
    if (timeMs === newest.timeMs) return newest.value;
    const beyond = timeMs > newest.timeMs;
    const notAfterMs = beyond ? newest.timeMs - SLOPE_MS : timeMs;
    const index = samples.findLastIndex((sample) => sample.timeMs <= notAfterMs);
    if (index < 0) return (beyond ? newest : samples[0]!).value;
    const [a, b] = [samples[index]!, beyond ? newest : samples[index + 1]!];
    return this.blend(a.value, b.value, (timeMs - a.timeMs) / (b.timeMs - a.timeMs));
  }
}

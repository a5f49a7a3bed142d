import { LagroomError, quote } from "../../core/error.ts";
import { MAX_DELAY_MS, MAX_TRACE_SAMPLES } from "../parse.ts";

/** Round trips as a file records them. `null` is a lost one. */
export interface RoundTrips {
  /** Each sample's time. The first is 0, and none is earlier than the one before. */
  timesMs: number[];
  rttsMs: (number | null)[];
  /** What was assumed, in sentences for the user. */
  notes: string[];
}

/** `index` counts lines from 0. */
export function lineError(index: number, problem: string): LagroomError {
  return new LagroomError(`Line ${index + 1}: ${problem}`);
}

export function checkedRtt(rttMs: number, index: number): number {
  if (rttMs <= 2 * MAX_DELAY_MS) return rttMs;
  throw lineError(
    index,
    `a round trip of ${quote(rttMs)} ms is over the limit of ${2 * MAX_DELAY_MS}. Check its unit.`,
  );
}

export function checkCount(samples: number): void {
  if (samples <= MAX_TRACE_SAMPLES) return;
  throw new LagroomError(`It has more than ${MAX_TRACE_SAMPLES} samples. Cut out the part that you need.`);
}

export function gaps(timesMs: number[]): number[] {
  return timesMs.slice(1).map((ms, i) => ms - timesMs[i]!);
}

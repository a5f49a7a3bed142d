import type { CapacityTrace, DelayTrace } from "../profile.ts";
import type { IsLost } from "./loss.ts";

/** Takes `bytes` that are ready at `nowMs`, and returns when the last of them has been sent. */
export type Bottleneck = (bytes: number, nowMs: number) => number;

const CHANCE_BYTES = 1500;
/** A lost ping shows one bad moment, not a bad second. Only the time between two lost ones counts as bad throughout. */
const LOST_SAMPLE_MS = 60;

/** How many of the sorted `timesMs` are before `ms`. */
function countBefore(timesMs: number[], ms: number): number {
  let [low, high] = [0, timesMs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timesMs[middle]! < ms) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function replayDelays(trace: DelayTrace, startMs: number): { delayMs(nowMs: number): number; isLost: IsLost } {
  const { timesMs, delaysMs, periodMs } = trace;
  const into = (nowMs: number): number => (nowMs - startMs) % periodMs;
  const sampleAt = (ms: number): number => Math.max(0, countBefore(timesMs, ms + 1e-6) - 1);
  let lastMs = delaysMs.find((ms) => ms !== null) ?? 0;
  return {
    delayMs: (nowMs) => (lastMs = delaysMs[sampleAt(into(nowMs))] ?? lastMs),
    isLost(nowMs) {
      const i = sampleAt(into(nowMs));
      return delaysMs[i] === null && (delaysMs[i + 1] === null || into(nowMs) < timesMs[i]! + LOST_SAMPLE_MS);
    },
  };
}

/** As in mahimahi, waiting frames share a chance, and a chance that finds none is wasted. */
export function replayCapacity({ timesMs }: CapacityTrace, startMs: number): Bottleneck {
  const periodMs = timesMs.at(-1)!;
  const timeOf = (chance: number): number =>
    startMs + Math.floor(chance / timesMs.length) * periodMs + timesMs[chance % timesMs.length]!;
  let usedBytes = 0;
  return (bytes, nowMs) => {
    const laps = Math.max(0, Math.ceil((nowMs - startMs) / periodMs) - 1);
    const first = laps * timesMs.length + countBefore(timesMs, nowMs - startMs - laps * periodMs);
    usedBytes = Math.max(usedBytes, first * CHANCE_BYTES) + Math.max(1, bytes);
    return timeOf(Math.ceil(usedBytes / CHANCE_BYTES) - 1);
  };
}

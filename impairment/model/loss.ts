import type { Random } from "../../core/random.ts";
import type { Loss } from "../profile.ts";

/** Whether a frame sent at this time is lost. Times must not fall from call to call. */
export type IsLost = (nowMs: number) => boolean;

/** Gilbert-Elliott loss in time: the bad periods are the same whatever is sent through them. */
export function lossModel({ rate, burstMs }: Loss, random: Random, startMs: number): IsLost {
  if (burstMs === undefined || rate === 0 || rate === 1) return () => random.uniform() < rate;
  const goodMs = (burstMs * (1 - rate)) / rate;
  let bad = random.uniform() < rate;
  let untilMs = startMs + random.exponential(bad ? burstMs : goodMs);
  return (nowMs) => {
    while (untilMs <= nowMs) {
      bad = !bad;
      untilMs += random.exponential(bad ? burstMs : goodMs);
    }
    return bad;
  };
}

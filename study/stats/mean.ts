import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { mean, sampleStandardDeviation } from "simple-statistics";
import { quote } from "../../core/error.ts";
import { isUsable, StatsError, unusable } from "./error.ts";

export interface MeanInterval {
  n: number;
  mean: number;
  /** The sample standard deviation, with n - 1 in the divisor. */
  sd: number;
  /** The standard error of the mean. */
  se: number;
  /** The 95% interval of the mean, from Student's t. */
  ci95: [low: number, high: number];
}

/** The 95% interval around an estimate whose standard error has `df` degrees of freedom. */
export function tInterval(estimate: number, se: number, df: number): [low: number, high: number] {
  const half = tQuantile(0.975, df) * se;
  return [estimate - half, estimate + half];
}

/** The mean of at least two values, with its spread and its 95% interval. */
export function meanInterval(values: Iterable<number>): MeanInterval {
  if (!values?.[Symbol.iterator]) throw new StatsError(`The values are ${quote(values)}. Give a list of numbers.`);
  const all = [...values];
  const bad = all.findIndex((value) => !isUsable(value));
  if (bad >= 0) throw unusable(`Value ${bad + 1}`, all[bad]);
  const n = all.length;
  if (n < 2) throw new StatsError(`An interval needs at least 2 values, and there ${n ? "is 1" : "are none"}.`);
  const centre = mean(all);
  const sd = sampleStandardDeviation(all);
  const se = sd / Math.sqrt(n);
  return { n, mean: centre, sd, se, ci95: tInterval(centre, se, n - 1) };
}

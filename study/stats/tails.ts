import betainc from "@stdlib/math-base-special-betainc";
import gammainc from "@stdlib/math-base-special-gammainc";

// Upper tails are computed directly: 1 - cdf would round a small p to zero.

/** The chance of an F at least this large. The square of a t is an F with `df1` = 1. */
export function fTail(F: number, df1: number, df2: number): number {
  return betainc(df2 / (df2 + df1 * F), df2 / 2, df1 / 2, true, false);
}

/** The chance of a chi-squared at least this large. The square of a z is a chi-squared with `df` = 1. */
export function chi2Tail(chi2: number, df: number): number {
  return chi2 > 0 ? gammainc(chi2 / 2, df / 2, true, true) : 1;
}

export interface FTest {
  F: number;
  df1: number;
  df2: number;
  p: number;
}

/** Tests a sum of squares against that of its error. */
export function fTest(ss: number, df1: number, ssError: number, df2: number): FTest {
  const F = ss / df1 / (ssError / df2);
  return { F, df1, df2, p: fTail(F, df1, df2) };
}

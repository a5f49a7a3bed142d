import { EigenvalueDecomposition, type Matrix } from "ml-matrix";
import { product, sum } from "simple-statistics";
import { chi2Tail } from "./tails.ts";

export interface Mauchly {
  W: number;
  chi2: number;
  df: number;
  p: number;
}

export interface Sphericity {
  /** The Greenhouse-Geisser epsilon. It is 1 where sphericity cannot fail: between subjects, or over two levels. */
  epsilonGG: number;
  /** Absent where sphericity cannot fail, or cannot be tested. */
  mauchly?: Mauchly;
  /** Why Mauchly's test could not be made, in printable words. */
  mauchlyRefusal?: string;
}

/** A variance this far below the mean variance is rounding error. */
const SINGULAR = 1e-12;

/**
 * `error` holds the error sums of squares and products of orthonormal contrasts over the within-subject cells.
 * @internal
 */
export function sphericity(error: Matrix, dfError: number): Sphericity {
  const d = error.rows;
  if (d === 1) return { epsilonGG: 1 };
  const scaled = error.clone().mul(d / error.trace());
  const variances = new EigenvalueDecomposition(scaled, { assumeSymmetric: true }).realEigenvalues;
  const epsilonGG = Math.min(1, d / sum(variances.map((variance) => variance ** 2)));
  if (dfError < d) {
    const more = d - dfError;
    return { epsilonGG, mauchlyRefusal: `Mauchly's test needs ${more} more subject${more > 1 ? "s" : ""}.` };
  }
  if (Math.min(...variances) < SINGULAR) {
    const why = "some difference between the conditions is the same for every subject";
    return { epsilonGG, mauchlyRefusal: `Mauchly's test is undefined: ${why}.` };
  }
  const rho = 1 - (2 * d ** 2 + d + 2) / (6 * d * dfError);
  const chi2 = Math.max(0, -dfError * rho * sum(variances.map(Math.log)));
  const df = (d * (d + 1)) / 2 - 1;
  // The second-order term, as in R. With few subjects the chi-squared alone gives too small a p.
  const omega =
    ((d + 2) * (d - 1) * (d - 2) * (2 * d ** 3 + 6 * d ** 2 + 3 * d + 2)) / (288 * (dfError * d * rho) ** 2);
  const first = chi2Tail(chi2, df);
  const p = Math.min(1, first + omega * (chi2Tail(chi2, df + 4) - first));
  return { epsilonGG, mauchly: { W: Math.min(1, product(variances)), chi2, df, p } };
}

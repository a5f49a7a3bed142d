import { Matrix, solve } from "ml-matrix";
import { sum } from "simple-statistics";
import { quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { cellCount, cellName, readCells, type AnovaDesign, type Cells } from "./cells.ts";
import { isRounding, StatsError } from "./error.ts";
import { anovaOptions } from "./options.ts";
import { sphericity, type Sphericity } from "./sphericity.ts";
import type { Factor } from "./table.ts";
import { fTail, fTest, type FTest } from "./tails.ts";

export interface AnovaOptions<Row> extends AnovaDesign<Row> {
  /** Test two factors on groups of unequal size, with type III sums of squares, instead of refusing. Default false. */
  unequalGroups?: boolean;
}

export interface Effect extends FTest, Sphericity {
  /** A factor's name, or `a:b` for an interaction. */
  name: string;
  ss: number;
  ssError: number;
  /** p with both degrees of freedom multiplied by `epsilonGG`. */
  pGG: number;
  partialEta2: number;
  /** Comparable across designs. Every factor counts as manipulated. */
  generalizedEta2: number;
}

export interface Anova {
  /** The number of subjects analysed. */
  n: number;
  /** Main effects, between before within and otherwise as named; then the interaction. */
  effects: Effect[];
  /** The subjects that `dropIncomplete` left out. */
  dropped: string[];
}

/**
 * One- or two-way analysis of variance: between subjects, repeated, or mixed. It averages a subject's repeats in a cell
 * first. Measures may be booleans, and levels are compared as text and sorted naturally, unless `levels` gives another
 * order, which also leaves out the rest. An effect's `mauchly` has the second-order term, as R's `mauchly.test` does.
 * Where `mauchlyRefusal` says why there is none, use `pGG`.
 */
export function anova<Row extends object>(rows: readonly Row[], options: AnovaOptions<NoInfer<Row>>): Anova {
  parse("anova options", anovaOptions, options);
  const cells = readCells(rows, options);
  const { within, between } = cells;
  const sizes = groupSizes(cells, options.unequalGroups);
  const dfError = cells.subjects.length - sizes.length;
  const { means, error } = groupMeans(cells, sizes);
  const weights = Matrix.diag(sizes.map((size) => 1 / size));

  // Each design is one multivariate model of cells on groups, and each effect one block of its contrasts.
  const factors = [...between, ...within];
  const terms = factors.length === 1 ? [factors] : [...factors.map((factor) => [factor]), factors];
  const effects = terms.map((term): Effect => {
    const name = term.map((factor) => factor.name).join(":");
    const overCells = basis(within, term);
    const overGroups = basis(between, term);
    const termError = overCells.mmul(error).mmul(overCells.transpose());
    const ssError = termError.trace();
    // Projecting a sum of squares leaves rounding error in proportion to the whole of it.
    if (isRounding(ssError, cells.squares) || ssError < error.trace() * 1e-12) {
      const same = term.some((factor) => within.includes(factor))
        ? "changes by the same amount for every subject"
        : "is the same for every subject in a group";
      throw new StatsError(`${quote(name)} cannot be tested: ${quote(options.value)} ${same}.`);
    }
    const estimates = overGroups.mmul(means).mmul(overCells.transpose());
    const covariance = overGroups.mmul(weights).mmul(overGroups.transpose());
    const ss = Math.max(0, solve(covariance, estimates).mul(estimates).sum());
    const test = fTest(ss, overGroups.rows * overCells.rows, ssError, dfError * overCells.rows);
    const shape = sphericity(termError, dfError);
    return {
      name,
      ss,
      ssError,
      ...test,
      ...shape,
      pGG: fTail(test.F, test.df1 * shape.epsilonGG, test.df2 * shape.epsilonGG),
      partialEta2: ss / (ss + ssError),
      generalizedEta2: ss / (ss + error.trace()),
    };
  });
  return { n: cells.subjects.length, effects, dropped: cells.dropped };
}

function groupSizes({ within, between, subjects }: Cells, unequalGroups = false): number[] {
  const sizes = new Array<number>(cellCount(between)).fill(0);
  for (const { group } of subjects) sizes[group]!++;
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  const groupOf = (size: number) => cellName(between, sizes.indexOf(size));
  if (fewest === 0) throw new StatsError(`The data is unbalanced: there is none for ${groupOf(0)}.`);
  if (most === 1) throw new StatsError("Each group has only one subject, so chance variation cannot be estimated.");
  if (fewest < most && within.length + between.length > 1 && !unequalGroups) {
    const spread = `${most} subjects for ${groupOf(most)}, but ${fewest} for ${groupOf(fewest)}`;
    throw new StatsError(`The data is unbalanced: there are ${spread}.`);
  }
  return sizes;
}

/** Each group's mean in each cell, and the sums of squares and products of the subjects around those means. */
function groupMeans({ within, subjects }: Cells, sizes: number[]): { means: Matrix; error: Matrix } {
  const size = cellCount(within);
  const means = Matrix.zeros(sizes.length, size).to2DArray();
  const error = Matrix.zeros(size, size).to2DArray();
  const seen = sizes.map(() => 0);
  // Welford's update, which loses nothing to a large mean.
  for (const subject of subjects) {
    const centre = means[subject.group]!;
    const count = ++seen[subject.group]!;
    const offsets = subject.means.map((mean, cell) => mean - centre[cell]!);
    for (let i = 0; i < size; i++) {
      centre[i]! += offsets[i]! / count;
      for (let j = 0; j < size; j++) error[i]![j]! += offsets[i]! * offsets[j]! * (1 - 1 / count);
    }
  }
  const grand = sum(means.flat()) / (sizes.length * size);
  return { means: new Matrix(means).sub(grand), error: new Matrix(error) };
}

/** Orthonormal rows that compare the levels of the factors in `term`, and average over the other factors. */
function basis(factors: Factor[], term: Factor[]): Matrix {
  return factors.reduce((product, factor) => {
    const k = factor.levels.length;
    const mean = [factor.levels.map(() => 1 / Math.sqrt(k))];
    const helmert = Array.from({ length: k - 1 }, (_, i) =>
      factor.levels.map((_, j) => (j <= i ? -1 : j === i + 1 ? j : 0) / Math.sqrt((i + 1) * (i + 2))),
    );
    return product.kroneckerProduct(new Matrix(term.includes(factor) ? helmert : mean));
  }, Matrix.eye(1));
}

import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { quote } from "../../core/error.ts";
import { isRounding, StatsError } from "./error.ts";
import type { Column, Levels, Table } from "./table.ts";

export interface Terms<Row> {
  /** Numeric columns: each gets a slope. */
  predictors?: readonly Column<Row>[];
  /** Categorical columns: each level after the first gets its difference from the first. */
  factors?: readonly Column<Row>[];
  levels?: Levels<Row>;
}

/** A column of a model's matrix, centred and scaled so that units and offsets cost no precision. */
export interface Regressor {
  name: string;
  /** The user's column that it comes from. The intercept has none. */
  term?: string;
  values: Float64Array;
  centre: number;
  scale: number;
}

export interface Estimate {
  /** `(intercept)`, a predictor's name, or `factor=level`. */
  name: string;
  estimate: number;
  se: number;
}

const MOST_COEFFICIENTS = 60;
/** A column is redundant when the columns before it explain all but this share of it. */
const SINGULAR = 1e-10;

export function termNames<Row>({ predictors = [], factors = [] }: Terms<Row>): Column<Row>[] {
  return [...predictors, ...factors];
}

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i]! * b[i]!;
  return total;
}

/** The mean of `values`, the values less that mean, and whether they vary by more than rounding. */
export function centred(values: Float64Array): { centre: number; offsets: Float64Array; varies: boolean } {
  const centre = values.reduce((mean, value, i) => mean + (value - mean) / (i + 1), 0);
  const offsets = values.map((value) => value - centre);
  return { centre, offsets, varies: !isRounding(dot(offsets, offsets), dot(values, values)) };
}

/** The intercept and the columns of each term, over `rows`, of which there must be `spare` more than columns. */
export function readModel<Row extends object>(
  table: Table<Row>,
  rows: number[],
  terms: Terms<Row>,
  spare: number,
): Regressor[] {
  const sources = [
    ...(terms.predictors ?? []).map((term) => ({ term, name: term, read: (row: number) => table.number(row, term) })),
    ...(terms.factors ?? []).flatMap((term) =>
      table
        .factor(term)
        .levels.slice(1)
        .map((level) => ({
          term,
          name: `${term}=${level}`,
          read: (row: number) => +(table.label(row, term) === level),
        })),
    ),
  ];
  const count = sources.length + 1;
  if (count === 1) throw new StatsError(`Name at least one column in "predictors" or "factors".`);
  if (count > MOST_COEFFICIENTS) {
    throw new StatsError(`The model has ${count} coefficients, and may have at most ${MOST_COEFFICIENTS}.`);
  }
  if (rows.length < count + spare) {
    throw new StatsError(`The model needs at least ${count + spare} rows of data, and has ${rows.length}.`);
  }
  const ones = new Float64Array(rows.length).fill(1);
  const model: Regressor[] = [{ name: "(intercept)", values: ones, centre: 0, scale: 1 }];
  for (const { term, name, read } of sources) {
    const { centre, offsets, varies } = centred(new Float64Array(rows.map(read)));
    if (!varies) throw new StatsError(`${quote(name)} never varies, so its effect cannot be estimated.`);
    const scale = Math.sqrt(dot(offsets, offsets) / rows.length);
    model.push({ name, term, values: offsets.map((offset) => offset / scale), centre, scale });
  }
  return model;
}

/**
 * The inverse of X'WX. If it has none, throws what `singular` makes of the first redundant column.
 * @internal
 */
export function inverseInformation(
  model: Regressor[],
  weights: Float64Array,
  singular: (column: Regressor) => StatsError = confounded,
): Matrix {
  const information = new Matrix(model.length, model.length);
  const weighted = new Float64Array(weights.length);
  for (const [i, { values }] of model.entries()) {
    for (let row = 0; row < weights.length; row++) weighted[row] = values[row]! * weights[row]!;
    for (let j = 0; j <= i; j++) {
      // The decomposition wants exact symmetry, which a NaN would break.
      const entry = dot(weighted, model[j]!.values) || 0;
      information.set(i, j, entry).set(j, i, entry);
    }
  }
  const cholesky = new CholeskyDecomposition(information);
  const pivots = cholesky.lowerTriangularMatrix.diag();
  const redundant = model.find((_, i) => !(pivots[i]! ** 2 > SINGULAR * information.get(i, i)));
  if (redundant) throw singular(redundant);
  return cholesky.solve(Matrix.eye(model.length));
}

function confounded({ name }: Regressor): StatsError {
  return new StatsError(`${quote(name)} follows from the other predictors, so their effects cannot be told apart.`);
}

/**
 * `inverse` times X' times `residuals`: the change of coefficients that accounts for the (weighted) residuals.
 * @internal
 */
export function solveStep(model: Regressor[], inverse: Matrix, residuals: Float64Array): number[] {
  return inverse.mmul(Matrix.columnVector(model.map(({ values }) => dot(values, residuals)))).to1DArray();
}

/** X times `coefficients`. */
export function predict(model: Regressor[], coefficients: number[]): Float64Array {
  const fitted = new Float64Array(model[0]!.values.length);
  for (const [i, { values }] of model.entries()) {
    const coefficient = coefficients[i]!;
    for (let row = 0; row < fitted.length; row++) fitted[row]! += coefficient * values[row]!;
  }
  return fitted;
}

/**
 * Coefficients and their standard errors, back in the user's units.
 * @internal
 */
export function inUserUnits(model: Regressor[], coefficients: number[], covariance: Matrix): Estimate[] {
  const back = Matrix.diag(model.map(({ scale }) => 1 / scale));
  back.setRow(0, [1, ...model.slice(1).map(({ centre, scale }) => -centre / scale)]);
  const estimates = back.mmul(Matrix.columnVector(coefficients)).to1DArray();
  const variances = back.mmul(covariance).mmul(back.transpose()).diag();
  return model.map(({ name }, i) => ({ name, estimate: estimates[i]!, se: Math.sqrt(variances[i]!) }));
}

import { quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { isRounding, StatsError } from "./error.ts";
import { tInterval } from "./mean.ts";
import { centred, dot, inUserUnits, inverseInformation, predict, readModel, solveStep, termNames } from "./model.ts";
import type { Estimate, Terms } from "./model.ts";
import { linearOptions } from "./options.ts";
import { Table, type Column } from "./table.ts";
import { fTail, fTest, type FTest } from "./tails.ts";

export interface LinearOptions<Row> extends Terms<Row> {
  /** The measure to explain. */
  value: Column<Row>;
}

export interface LinearCoefficient extends Estimate {
  t: number;
  p: number;
  ci95: [low: number, high: number];
}

/** Its F tests the whole model against the mean alone. */
export interface LinearRegression extends FTest {
  n: number;
  /** The intercept, then `predictors`, then the levels of `factors`. */
  coefficients: LinearCoefficient[];
  residualSd: number;
  r2: number;
  adjustedR2: number;
}

/** Ordinary least squares, with an intercept. */
export function linearRegression<Row extends object>(
  rows: readonly Row[],
  options: LinearOptions<NoInfer<Row>>,
): LinearRegression {
  parse("linearRegression options", linearOptions, options);
  const table = new Table(rows, [options.value, ...termNames(options)], options.levels);
  const model = readModel(table, table.kept, options, 1);
  const values = new Float64Array(table.kept.map((row) => table.number(row, options.value)));
  const { centre, offsets, varies } = centred(values);
  if (!varies) throw new StatsError(`${quote(options.value)} never varies, so there is nothing to explain.`);

  const inverse = inverseInformation(model, model[0]!.values);
  let coefficients = model.map(() => 0);
  let residuals = offsets;
  // Fitting the residuals again wins back the digits that the normal equations lose to correlated predictors.
  for (let pass = 0; pass < 3; pass++) {
    coefficients = solveStep(model, inverse, residuals).map((step, i) => coefficients[i]! + step);
    residuals = predict(model, coefficients).map((fitted, row) => offsets[row]! - fitted);
  }
  const ssError = dot(residuals, residuals);
  if (isRounding(ssError, dot(values, values))) {
    throw new StatsError(`The model fits ${quote(options.value)} exactly, so chance variation cannot be estimated.`);
  }

  const n = values.length;
  const df = n - model.length;
  const ss = Math.max(0, dot(offsets, offsets) - ssError);
  const r2 = ss / (ss + ssError);
  coefficients[0]! += centre;
  return {
    n,
    coefficients: inUserUnits(model, coefficients, inverse.mul(ssError / df)).map(({ name, estimate, se }) => {
      const t = estimate / se;
      return { name, estimate, se, t, p: fTail(t * t, 1, df), ci95: tInterval(estimate, se, df) };
    }),
    residualSd: Math.sqrt(ssError / df),
    r2,
    adjustedR2: 1 - ((1 - r2) * (n - 1)) / df,
    ...fTest(ss, model.length - 1, ssError, df),
  };
}

import type { Matrix } from "ml-matrix";
import { gammaln, sum } from "simple-statistics";
import { quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { StatsError } from "./error.ts";
import { inUserUnits, inverseInformation, predict, readModel, solveStep, termNames } from "./model.ts";
import type { Estimate, Regressor, Terms } from "./model.ts";
import { logisticOptions } from "./options.ts";
import { Table, type Column } from "./table.ts";
import { chi2Tail } from "./tails.ts";

export interface LogisticOptions<Row> extends Terms<Row> {
  /** How many of a row's attempts succeeded. */
  successes: Column<Row>;
  /** How many attempts a row stands for. Without it, each row is one, and `successes` is 0 or 1, or a boolean. */
  total?: Column<Row>;
}

/** In log odds, with its Wald test. */
export interface LogisticCoefficient extends Estimate {
  z: number;
  p: number;
}

/** How much worse the model fits without one predictor or factor, with all the others kept. */
export interface DevianceTest {
  name: string;
  chi2: number;
  df: number;
  p: number;
}

export interface LogisticRegression {
  /** The number of rows with at least one attempt. */
  n: number;
  /** The intercept, then `predictors`, then the levels of `factors`. */
  coefficients: LogisticCoefficient[];
  tests: DevianceTest[];
  deviance: number;
  df: number;
  nullDeviance: number;
  nullDf: number;
  aic: number;
}

interface Counts {
  name: string;
  successes: Float64Array;
  failures: Float64Array;
}

const MOST_STEPS = 100;
const SETTLED = 1e-8;
const LOSS_ROUNDING = 1e-10;

/**
 * Binomial regression with a logit link and an intercept, with a deviance test for each predictor and factor. Each test
 * compares the model with the one that lacks only that term, as R's `drop1` does. Estimates are log odds.
 */
export function logisticRegression<Row extends object>(
  rows: readonly Row[],
  options: LogisticOptions<NoInfer<Row>>,
): LogisticRegression {
  parse("logisticRegression options", logisticOptions, options);
  const table = new Table(rows, [options.successes, options.total, ...termNames(options)], options.levels);
  const { used, counts } = readCounts(table, options);
  const model = readModel(table, used, options, 0);
  // Confounded predictors are named as such here; a singular fit after this can only mean separation.
  inverseInformation(model, model[0]!.values);

  const { coefficients, covariance, loss } = fit(model, counts);
  let saturatedLoss = 0;
  let logWays = 0;
  for (const [row, yes] of counts.successes.entries()) {
    const no = counts.failures[row]!;
    if (yes === 0 || no === 0) continue;
    saturatedLoss += lossAtOwnRate(yes, no);
    logWays += gammaln(yes + no + 1) - gammaln(yes + 1) - gammaln(no + 1);
  }
  const nullLoss = lossAtOwnRate(sum([...counts.successes]), sum([...counts.failures]));
  return {
    n: used.length,
    coefficients: inUserUnits(model, coefficients, covariance).map((coefficient) => {
      const z = coefficient.estimate / coefficient.se;
      return { ...coefficient, z, p: chi2Tail(z * z, 1) };
    }),
    tests: termNames(options).map((name) => {
      const reduced = model.filter(({ term }) => term !== name);
      const chi2 = Math.max(0, (reduced.length === 1 ? nullLoss : fit(reduced, counts).loss) - loss);
      const df = model.length - reduced.length;
      return { name, chi2, df, p: chi2Tail(chi2, df) };
    }),
    deviance: Math.max(0, loss - saturatedLoss),
    df: used.length - model.length,
    nullDeviance: Math.max(0, nullLoss - saturatedLoss),
    nullDf: used.length - 1,
    aic: loss - 2 * logWays + 2 * model.length,
  };
}

function readCounts<Row extends object>(table: Table<Row>, { successes: name, total }: LogisticOptions<Row>) {
  const [used, successes, failures]: [number[], number[], number[]] = [[], [], []];
  for (const row of table.kept) {
    const yes = table.number(row, name);
    const all = total === undefined ? 1 : table.number(row, total);
    if (!Number.isSafeInteger(yes) || !Number.isSafeInteger(all) || yes < 0 || yes > all) {
      const need = "both must be whole counts, with the first no larger than the total";
      throw new StatsError(`In row ${row + 1}, ${quote(name)} is ${yes} out of ${all}: ${need}.`);
    }
    if (all === 0) continue;
    used.push(row);
    successes.push(yes);
    failures.push(all - yes);
  }
  if (!successes.some(Boolean) || !failures.some(Boolean)) {
    const share = successes.some(Boolean) ? "every" : "no";
    throw new StatsError(`${quote(name)} counts ${share} attempt, so there is nothing to explain.`);
  }
  return { used, counts: { name, successes: new Float64Array(successes), failures: new Float64Array(failures) } };
}

/** A loss is -2 times the log likelihood, without the binomial coefficients. */
function lossAtOwnRate(yes: number, no: number): number {
  return 2 * (yes * Math.log1p(no / yes) + no * Math.log1p(yes / no));
}

/** The loss at `coefficients`, and what Newton's next step needs. Exact even where a chance is close to 0 or 1. */
function evaluate(model: Regressor[], coefficients: number[], { successes, failures }: Counts) {
  const logOdds = predict(model, coefficients);
  const weights = new Float64Array(logOdds.length);
  const residuals = new Float64Array(logOdds.length);
  let loss = 0;
  for (let row = 0; row < logOdds.length; row++) {
    const x = logOdds[row]!;
    const yes = successes[row]!;
    const no = failures[row]!;
    const odds = Math.exp(-Math.abs(x));
    const likely = 1 / (1 + odds);
    const unlikely = odds * likely;
    weights[row] = (yes + no) * likely * unlikely;
    residuals[row] = x > 0 ? yes * unlikely - no * likely : yes * likely - no * unlikely;
    loss += 2 * ((yes + no) * Math.log1p(odds) + Math.abs(x) * (x > 0 ? no : yes));
  }
  return { coefficients, logOdds, weights, residuals, loss };
}

/** Newton's method. It stops when the log odds settle, not the loss: on separated data only the loss does. */
function fit(model: Regressor[], counts: Counts): { coefficients: number[]; covariance: Matrix; loss: number } {
  const separated = () =>
    new StatsError(
      `The data is separated: in some conditions ${quote(counts.name)} counts every attempt or none, ` +
        "so the odds have no finite estimate.",
    );
  const zeros = model.map(() => 0);
  let now = evaluate(model, zeros, counts);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const covariance = inverseInformation(model, now.weights, separated);
    const step = solveStep(model, covariance, now.residuals);
    const { coefficients, logOdds, loss } = now;
    const changes = predict(model, step);
    const stride = changes.reduce(
      (most, change, row) => Math.max(most, Math.abs(change) / (2 + Math.abs(logOdds[row]!))),
      0,
    );
    const advance = (share: number) => coefficients.map((coefficient, i) => coefficient + share * step[i]!);
    if (stride < SETTLED) return { coefficients: advance(1), covariance, loss };
    // A long stride can land where a row's weight vanishes, which would pass for separation.
    let share = Math.min(1, 1 / stride);
    do {
      if (!(share * stride > Number.EPSILON)) throw separated();
      now = evaluate(model, advance(share), counts);
      share /= 2;
    } while (!(now.loss <= loss * (1 + LOSS_ROUNDING)));
  }
  throw separated();
}

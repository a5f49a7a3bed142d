import { quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { readCells, type AnovaDesign } from "./cells.ts";
import { isRounding, StatsError } from "./error.ts";
import { meanInterval } from "./mean.ts";
import { contrastOptions } from "./options.ts";
import type { Column, Level } from "./table.ts";
import { fTest, type FTest } from "./tails.ts";

export interface ContrastOptions<Row> extends Omit<AnovaDesign<Row>, "between"> {
  subject: Column<Row>;
  within: Column<Row>;
  /** Compare every other level with this one. By default, each level is compared with the one before it. */
  baseline?: Level;
}

export interface Contrast extends FTest {
  from: string;
  to: string;
  /** The mean of `to` minus `from`, over subjects. */
  difference: number;
  se: number;
  ci95: [low: number, high: number];
  /** The square of the effect size r. */
  partialEta2: number;
}

/** Planned within-subject contrasts. Each has its own error term, so sphericity is not assumed. */
export function contrasts<Row extends object>(
  rows: readonly Row[],
  options: ContrastOptions<NoInfer<Row>>,
): Contrast[] {
  parse("contrasts options", contrastOptions, options);
  const { within, subjects, squares } = readCells(rows, { ...options, between: [] });
  if (within.length > 1) throw new StatsError(`Contrasts compare the levels of one factor. Name one in "within".`);
  const { name, levels } = within[0]!;
  const baseline = options.baseline === undefined ? undefined : levels.indexOf(String(options.baseline));
  if (baseline === -1) throw new StatsError(`There is no data for the baseline, ${name} ${quote(options.baseline)}.`);
  return levels.flatMap((to, level) => {
    if (level === (baseline ?? 0)) return [];
    const other = baseline ?? level - 1;
    const from = levels[other]!;
    const { n, mean, sd, se, ci95 } = meanInterval(subjects.map(({ means }) => means[level]! - means[other]!));
    const [ss, ssError] = [n * mean ** 2, (n - 1) * sd ** 2];
    if (isRounding(ssError, squares)) {
      const why = `${quote(options.value)} changes by the same amount for every subject`;
      throw new StatsError(`The contrast from ${name} ${quote(from)} to ${quote(to)} cannot be tested: ${why}.`);
    }
    return { from, to, difference: mean, se, ci95, ...fTest(ss, 1, ssError, n - 1), partialEta2: ss / (ss + ssError) };
  });
}

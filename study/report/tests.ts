// The statistics, as tables and as one line each. A test that the data cannot support gives its reason instead.
import { mean } from "simple-statistics";
import { count } from "../../core/count.ts";
import type { Tested as AnyTested } from "../../gamekit/study/tools.ts";
import { type Content, html, table } from "../plot.ts";
import {
  anova,
  contrasts,
  type Effect,
  holm,
  linearRegression,
  logisticRegression,
  StatsError,
} from "../stats/index.ts";
import {
  type Axis,
  cellsOf,
  grouped,
  isNumeric,
  levelsOf,
  meanOf,
  type Measure,
  placed,
  type Point,
} from "./points.ts";
import { named, num, pEquals, pValue, range, some } from "./words.ts";

interface Tested extends AnyTested {
  detail: Content;
}

export const ALPHA = 0.05;
const SUBJECT = { group: "the group", participant: "the participant" };

function attempt(title: string, measure: Measure, test: () => Tested): Tested {
  let result: Tested;
  try {
    if (measure.points.length === 0) throw new StatsError("There is no data.");
    result = test();
  } catch (error) {
    if (!(error instanceof StatsError)) throw error;
    const summary = `Not tested. ${error.message}`;
    result = { summary, detail: html`<p class="thin">${summary}</p>` };
  }
  return {
    ...result,
    detail: html`<h4>${title}</h4>
      ${result.detail}`,
  };
}

/** The statistics quote a column's name in their refusals. The spaces keep these apart from any factor's. */
const valueKey = ({ label }: Measure): string => `the value of ${label}`;

function rowOf(measure: Measure, axes: readonly Axis[], points: Point[]): Record<string, unknown> {
  const level = ({ of }: Axis): unknown => {
    const levels = points.map(of);
    return levels.some((other) => other !== levels[0]) ? mean(levels as number[]) : levels[0];
  };
  return {
    ...Object.fromEntries(axes.map((axis) => [axis.label, level(axis)])),
    [SUBJECT[measure.unit]]: points[0]!.subject,
    [valueKey(measure)]: meanOf(points),
  };
}

function design(measure: Measure, axes: readonly Axis[]) {
  const levels = Object.fromEntries(axes.map((axis) => [axis.label, levelsOf(measure, axis)]));
  const rows = measure.points.map((point) => rowOf(measure, axes, [point]));
  return { rows, options: { value: valueKey(measure), subject: SUBJECT[measure.unit], levels, dropIncomplete: true } };
}

const corrected = ({ mauchly, mauchlyRefusal }: Effect): boolean =>
  Boolean(mauchlyRefusal) || (mauchly?.p ?? 1) < ALPHA;

function effectText(effect: Effect): string {
  const [p, epsilon] = corrected(effect) ? [effect.pGG, effect.epsilonGG] : [effect.p, 1];
  const test = `F(${num(effect.df1 * epsilon)}, ${num(effect.df2 * epsilon)}) = ${num(effect.F)}, ${pEquals(p)}`;
  return `${p < ALPHA ? "significant" : "not significant"}, ${test}${corrected(effect) ? ", corrected" : ""}`;
}

/** Over one or two axes. One on which no subject has two levels is between subjects. */
export function anovaOf(whole: Measure, ...axes: Axis[]): Tested {
  const measure = placed(whole, axes);
  return attempt(`ANOVA: ${measure.label} by ${named(axes)}`, measure, () => {
    const subjects = grouped(measure.points, ({ subject }) => subject);
    if (subjects.length < 2) throw new StatsError(`It needs at least 2 ${measure.unit}s, and there is 1.`);
    const repeated = ({ of }: Axis): boolean => subjects.some((own) => own.some((it) => of(it) !== of(own[0]!)));
    const within = axes.filter(repeated).map(({ label }) => label);
    const between = axes.map(({ label }) => label).filter((label) => !within.includes(label));
    const { rows, options } = design(measure, axes);
    const { n, effects, dropped } = anova(rows, { ...options, within, between });
    const name = (effect: Effect): string => effect.name.replace(":", " × ");
    const body = effects.map((effect) => [
      ...[name(effect), `${effect.df1}, ${effect.df2}`, num(effect.F), pValue(effect.p)],
      effect.mauchly
        ? `W = ${num(effect.mauchly.W)}, ${pEquals(effect.mauchly.p)}`
        : effect.mauchlyRefusal
          ? "too little data"
          : "",
      ...[num(effect.epsilonGG), pValue(effect.pGG), num(effect.partialEta2), num(effect.generalizedEta2)],
    ]);
    const kind = between.length === 0 ? "Repeated measures" : `${between.join(" and ")} between subjects`;
    const left = dropped.length > 0 && ` Left out, for want of some level: ${some(dropped)}.`;
    return {
      summary: effects.map((it) => `${name(it)}: ${effectText(it)}.`).join("\n"),
      detail: html`${table(["Effect", "df", "F", "p", "Mauchly", "ε (GG)", "p (GG)", "Partial η²", "Generalised η²"], body)}
        <p class="note">${kind}, ${count(n, measure.unit)}.${left}</p>`,
    };
  });
}

/** Each level against the one before it, or against the first. */
export function contrastsOf(whole: Measure, axis: Axis, against: "previous" | "first" = "previous"): Tested {
  const measure = placed(whole, [axis]);
  const [first, ...others] = levelsOf(measure, axis);
  return attempt(`Contrasts: ${measure.label} by ${named([axis])}`, measure, () => {
    const { rows, options } = design(measure, [axis]);
    if (others.length === 0) throw new StatsError(`${axis.label} has only one level.`);
    // Pair by pair, so that a level which few reached does not cost the other pairs their subjects.
    const results = others.map((to, i) => {
      const from = (against === "previous" && i > 0 ? others[i - 1] : first)!;
      const name = `${from} → ${to}`;
      try {
        const [it] = contrasts(rows, { ...options, within: axis.label, levels: { [axis.label]: [from, to] } });
        return { name, it: it! };
      } catch (error) {
        if (error instanceof StatsError) return { name, error };
        throw error;
      }
    });
    if (results.every(({ error }) => error)) throw results[0]!.error!;
    const family = holm(results.map(({ it }) => it?.p ?? 1));
    const body = results.map(({ name, it }, i) =>
      it
        ? [
            name,
            num(it.difference),
            range(it.ci95),
            `${it.df1}, ${it.df2}`,
            num(it.F),
            pValue(it.p),
            pValue(family[i]!),
            num(it.partialEta2),
          ]
        : [name, "not tested", "", "", "", "", "", ""],
    );
    const refused = results.find(({ error }) => error);
    return {
      summary: results.map(({ name, it }) => `${name}: ${it ? pEquals(it.p) : "not tested"}`).join("; "),
      detail: html`${table(["Levels", "Difference", "95% interval", "df", "F", "p", "p (Holm)", "Partial η²"], body)}
      ${refused && html`<p class="note">${refused.name}: ${refused.error!.message}</p>`}`,
    };
  });
}

/** Each subject's points in each condition. A regression's row is their mean. */
export const repeatsOf = ({ points }: Measure): Point[][] =>
  grouped(points, ({ subject, trial }) => [subject, trial.condition]);

/** A slope for each axis of numbers, and differences for the others. */
export function regressionOf(whole: Measure, ...axes: Axis[]): Tested {
  const measure = placed(whole, axes);
  return attempt(`Linear regression: ${measure.label} on ${named(axes)}`, measure, () => {
    const numeric = axes.filter((axis) => isNumeric(measure, axis));
    const others = axes.filter((axis) => !numeric.includes(axis));
    const rows = repeatsOf(measure)
      .flatMap((points) => grouped(points, (point) => others.map(({ of }) => of(point))))
      .map((points) => rowOf(measure, axes, points));
    const fit = linearRegression(rows, {
      value: valueKey(measure),
      predictors: numeric.map(({ label }) => label),
      factors: others.map(({ label }) => label),
      levels: Object.fromEntries(others.map((axis) => [axis.label, levelsOf(measure, axis)])),
    });
    const [intercept, ...slopes] = fit.coefficients;
    const terms = slopes.map(
      ({ name, estimate }) => ` ${estimate < 0 ? "−" : "+"} ${num(Math.abs(estimate))} × ${name}`,
    );
    const body = fit.coefficients.map((it) => [it.name, num(it.estimate), range(it.ci95), num(it.t), pValue(it.p)]);
    const test = `F(${fit.df1}, ${fit.df2}) = ${num(fit.F)}, ${pEquals(fit.p)}`;
    return {
      summary: `${num(intercept!.estimate)}${terms.join("")}; adjusted R² = ${num(fit.adjustedR2)}, ${pEquals(fit.p)}.`,
      detail: html`${table(["Term", "Estimate", "95% interval", "t", "p"], body)}
        <p class="note">
          Adjusted R² = ${num(fit.adjustedR2)}, ${test}. ${count(fit.n, "row")}: each ${measure.unit}'s mean in each
          condition.
        </p>`,
    };
  });
}

/** A point's value is its successes, out of `totalOf`. Every axis is a factor. */
export function logisticOf(whole: Measure, totalOf: (point: Point) => number, axes: Axis[]): Tested {
  const measure = placed(whole, axes);
  return attempt(`Logistic regression: ${measure.label} by ${named(axes)}`, measure, () => {
    const { rows, options } = design(measure, axes);
    rows.forEach((row, i) => (row["the total"] = totalOf(measure.points[i]!)));
    const factors = axes.map(({ label }) => label);
    const fit = logisticRegression(rows, {
      successes: options.value,
      total: "the total",
      factors,
      levels: options.levels,
    });
    const body = fit.tests.map(({ name, chi2, df, p }) => [name, num(chi2), df, pValue(p)]);
    return {
      summary: fit.tests.map(({ name, chi2, df, p }) => `${name}: χ²(${df}) = ${num(chi2)}, ${pEquals(p)}.`).join(" "),
      detail: html`${table(["Factor", "Change in deviance", "df", "p"], body)}
        <p class="note">${count(fit.n, "row")}. Residual deviance ${num(fit.deviance)} on ${fit.df} df.</p>`,
    };
  });
}

/** Such as "0 ms: 43.1; 500 ms: 50.2.". */
export function meansText(measure: Measure, axis: Axis, suffix = ""): string {
  const cells = cellsOf(measure, [axis]).map(({ levels, mean }) =>
    `${levels[0]}${suffix}: ${num(mean)}`.replaceAll(" ", "\u00a0"),
  );
  return cells.length > 0 ? `${cells.join("; ")}.` : "";
}

// The analysis that any plan gets: each measure by the plan's factors.
import { type Content, html, table } from "../../plot.ts";
import { folded } from "../blocks.ts";
import type { Data } from "../data.ts";
import { figures, meansPlot } from "../figures.ts";
import { type Axis, cellsOf, distinct, isNumeric, levelsOf, type Measure, ofSeat } from "../points.ts";
import { anovaOf, contrastsOf, regressionOf } from "../tests.ts";
import { num, range } from "../words.ts";

const MOST_SERIES = 8;
const MOST_CONTRASTS = 12;

/** The plan's factors, the one for the x axis first. Where they do not tell the conditions apart, the conditions. */
function axesOf(data: Data, measure: Measure): Axis[] {
  const chosen = data.plan.report.factors;
  const size = (axis: Axis): number => levelsOf(measure, axis).length;
  const axes = (chosen ?? data.factors).map((name) => data.factor(name)).filter((axis) => size(axis) > 1);
  const everywhere = measure.points.every((point) => axes.every(({ of }) => of(point) !== undefined));
  const telling = everywhere && cellsOf(measure, axes).length === size(data.condition);
  if (axes.length === 0 || !(chosen || telling)) return [data.condition];
  return axes.sort((a, b) => +isNumeric(measure, b) - +isNumeric(measure, a) || size(b) - size(a));
}

function joined(axes: Axis[]): Axis | undefined {
  if (axes.length < 2) return axes[0];
  return {
    label: axes.map(({ label }) => label).join(", "),
    of: (point) => axes.map(({ of }) => of(point)).join(", "),
  };
}

function testsOf(data: Data, measure: Measure, axes: Axis[], crossed: boolean): Content {
  const sizes = axes.map((axis) => levelsOf(measure, axis).length);
  if (sizes[0]! < 2) return html`<p class="thin">Not tested. Only one condition has data.</p>`;
  const pairs = axes.flatMap((a, i) => axes.slice(i + 1).map((b) => [a, b]));
  const designs = !crossed ? [[data.condition]] : axes.length > 1 ? pairs : [axes];
  const compared = (crossed ? axes : [data.condition]).filter(
    (axis) => levelsOf(measure, axis).length <= MOST_CONTRASTS,
  );
  return [
    ...designs.map((design) => anovaOf(measure, ...design)),
    ...compared.map((axis) => contrastsOf(measure, axis)),
    ...(axes.some((axis) => isNumeric(measure, axis)) ? [regressionOf(measure, ...axes)] : []),
  ].map(({ detail }) => detail);
}

/** Figures of the measures by the plan's factors, and under them each one's means and tests. */
export function analysis(data: Data, all: Measure[]): Content {
  const measures = all.filter(({ points }) => points.length > 0);
  const parts = measures.map((measure) => {
    const axes = axesOf(data, measure);
    const cells = cellsOf(measure, axes);
    const crossed = cells.length === axes.reduce((product, axis) => product * levelsOf(measure, axis).length, 1);
    const series = joined(axes.slice(1));
    const fits = !series || levelsOf(measure, series).length <= MOST_SERIES;
    const rows = cells.map(({ levels, n, mean, sd, ci95 }) => [
      ...[...levels.map(String), n, num(mean)],
      ...(ci95 ? [num(sd!), range(ci95)] : ["", ""]),
    ]);
    return {
      figure: fits ? meansPlot(measure, axes[0]!, { series }) : axes.map((axis) => meansPlot(measure, axis)),
      numbers: folded(`${measure.label}: means and tests`, [
        table([...axes.map(({ label }) => label), "n", "Mean", "SD", "95% interval"], rows),
        testsOf(data, measure, axes, crossed),
      ]),
    };
  });
  return [figures(parts.map(({ figure }) => figure)), parts.map(({ numbers }) => numbers)];
}

function bySeat(measure: Measure): Measure[] {
  const seats = distinct(measure.points.map(({ seat }) => seat));
  if (seats.length < 2) return [measure];
  return seats.map((seat) => ofSeat(measure, seat, `${measure.label} of P${seat}`));
}

/** The fields that the plan wants analysed, each with its measures, and those of them that the trials lack. */
export function chosenFields(data: Data): { found: Map<string, Measure[]>; unknown: string[]; known: string[] } {
  const { plan, fields, trials } = data;
  // With one seat, these repeat the trial's own fields.
  const seated = fields.seat.filter((name) => plan.seats > 1 || !name.startsWith("seat"));
  const every = ["completionS", "completed", ...fields.trial, ...seated].filter((name) => !name.endsWith("Mos"));
  const short = trials.some(({ completed }) => !completed);
  const names = distinct([...(plan.report.measures ?? every), ...(short ? ["completed"] : [])]);
  const known = ["completionS", "completed", ...fields.trial, ...fields.seat];
  const unknown = names.filter((name) => !known.includes(name));
  const found = new Map(names.filter((name) => known.includes(name)).map((name) => [name, bySeat(data.field(name))]));
  return { found, unknown, known };
}

/** A warning of completion times that were cut short, if there are any. */
export function shortOfGoal({ trials }: Data): Content {
  const short = trials.filter(({ completed }) => !completed).length;
  return (
    short > 0 &&
    html`<p class="warning">
      ${short} of ${trials.length} trials ended short of the goal. Each has the time at which it ended as its completion
      time, so those means are too low.
    </p>`
  );
}

export function measuresSection(data: Data): Content {
  const { found, unknown, known } = chosenFields(data);
  const measures = [...found.values()].flat();
  const values = ({ points }: Measure): number[] => distinct(points.map(({ value }) => value));
  const same = measures.filter((measure) => values(measure).length === 1 && data.trials.length > 1);
  return [
    unknown.length > 0 &&
      html`<p class="warning">
        The plan's report.measures names ${unknown.join(", ")}, which these trials do not have. They have:
        ${known.join(", ")}.
      </p>`,
    shortOfGoal(data),
    analysis(
      data,
      measures.filter((measure) => !same.includes(measure)),
    ),
    same.length > 0 &&
      html`<p>The same in every trial: ${same.map((it) => `${it.label} = ${num(values(it)[0]!)}`).join("; ")}.</p>`,
  ];
}

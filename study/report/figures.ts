import * as Plot from "@observablehq/plot";
import { mean } from "simple-statistics";
import { count } from "../../core/count.ts";
import type { MeansOptions } from "../../gamekit/study/tools.ts";
import type { Level } from "../plan/schema.ts";
import { type Content, html, plot } from "../plot.ts";
import { type Axis, cellsOf, isNumeric, levelsOf, meanOf, type Measure, placed, subjectsOf } from "./points.ts";
import { repeatsOf } from "./tests.ts";
import { named } from "./words.ts";

/** Okabe and Ito's colours, which stay apart for most kinds of colour vision. Seats 1 to 3 are red, blue and green. */
export const COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c8c8c"];
const BLUE = COLOURS[1]!;
export const PAPER = { stroke: "#5b6472", strokeDasharray: "5 4", strokeWidth: 1.5 };
const CHAR_PX = 6.2;

export function colours(levels: readonly Level[]): Plot.ScaleOptions {
  const few = levels.length <= COLOURS.length;
  return {
    type: "ordinal",
    domain: levels.map(String),
    legend: levels.length > 1,
    ...(few ? { range: COLOURS } : { scheme: "turbo" }),
  };
}

/** Left to itself, Plot takes a level such as "none" or "red" for a colour. */
export const colourOf = (level: Level | undefined): Plot.ChannelValueSpec => ({
  value: () => String(level),
  scale: "color",
});

export const figure = (options: Plot.PlotOptions): Content =>
  plot({ style: { fontSize: "11px" }, marginTop: 26, marginBottom: 38, ...options });

export const figures = (...all: Content[]): Content => html`<div class="plots">${all}</div>`;

function valueScale({ label, scale }: Measure): Plot.ScaleOptions {
  return { label, grid: true, labelArrow: "none", ...(scale ? { domain: scale } : { zero: true, nice: true }) };
}

/** Means with their 95% intervals. Nothing, where there is no data. */
export function meansPlot(whole: Measure, x: Axis, { series, paper, mark }: MeansOptions = {}): Content {
  const axes = series ? [x, series] : [x];
  const measure = placed(whole, axes);
  if (measure.points.length === 0) return false;
  const numeric = isNumeric(measure, x);
  const levels = levelsOf(measure, x);
  const [least, most] = measure.scale ?? [measure.points.some(({ value }) => value < 0) ? -Infinity : 0, Infinity];
  const cells = cellsOf(measure, axes).map(({ levels, mean, ci95 }) => ({
    ...{ at: numeric ? levels[0] : String(levels[0]), series: levels[1], mean },
    ...(ci95 && { low: Math.max(least, ci95[0]), high: Math.min(most, ci95[1]) }),
  }));
  // Names that would not fit under the figure go beside it.
  const longest = Math.max(...levels.map((level) => String(level).length));
  const turned = !numeric && levels.length * (longest + 1) * CHAR_PX > 460;
  const [along, across] = turned ? (["y", "x"] as const) : (["x", "y"] as const);
  const kinds = series ? levelsOf(measure, series) : [undefined];
  const marks = kinds.flatMap((kind, i): Plot.Markish[] => {
    const own = cells.filter((cell) => cell.series === kind);
    const colour = series ? colourOf(kind) : BLUE;
    const shift = {
      [`d${along}`]:
        (i - (kinds.length - 1) / 2) * (numeric || turned ? 10 / kinds.length : Math.min(12, 40 / kinds.length)),
    };
    const place = { [along]: "at", [across]: "mean", ...shift };
    const interval = { [along]: "at", [`${across}1`]: "low", [`${across}2`]: "high", ...shift, stroke: colour };
    return [
      paper &&
        Plot.line(own, {
          x: "at",
          y: ({ at }) => inside(paper(at, kind), measure),
          ...PAPER,
          ...(series && { stroke: colour }),
        }),
      numeric ? Plot.line(own, { ...place, stroke: colour, strokeWidth: 1.5 }) : undefined,
      (turned ? Plot.ruleY : Plot.ruleX)(own, { ...interval, marker: "tick" }),
      Plot.dot(own, { ...place, fill: colour, r: 3.5 }),
    ];
  });
  if (mark) marks.unshift(Plot.ruleY([mark.value], PAPER));
  const subjects = subjectsOf(measure);
  const over = subjects > 1 ? `over ${count(subjects, measure.unit)}` : `over the trials of one ${measure.unit}`;
  const lacking = cells.filter(({ low }) => low === undefined).length;
  return figure({
    title: `${measure.label} by ${named([x])}`,
    subtitle: series && `Colours: ${named([series])}`,
    caption: [
      lacking === cells.length ? "No intervals: each point is a single value." : `Means with 95% intervals, ${over}.`,
      lacking > 0 && lacking < cells.length && "Points without one have too little data.",
      paper && "Dashed: the paper's result.",
      mark && `Dashed: ${mark.label}.`,
    ]
      .filter(Boolean)
      .join(" "),
    [along]: {
      ...{ label: turned ? null : x.label, labelArrow: "none", labelAnchor: "center" },
      ...(numeric
        ? { inset: 18, tickFormat: String, ...(levels.length <= 12 && { ticks: levels }) }
        : { type: "point", domain: levels.map(String) }),
    },
    [across]: valueScale(measure),
    ...(turned && {
      marginLeft: Math.min(260, 12 + longest * CHAR_PX),
      height: 70 + levels.length * (14 + 3 * kinds.length),
    }),
    ...(series && { color: colours(kinds as Level[]) }),
    marks,
  });
}

/** A paper's line is not drawn beyond what can be measured. */
function inside(value: number | undefined, { scale = [0, Infinity] }: Measure): number | undefined {
  return value !== undefined && value >= scale[0] && value <= scale[1] ? value : undefined;
}

/** The rows of a regression on an axis that was measured too, with their line and the paper's. */
export function scatterPlot(whole: Measure, x: Axis, paper: (x: number) => number): Content {
  const measure = placed(whole, [x]);
  const dots = repeatsOf(measure).map((points) => ({ x: mean(points.map(x.of) as number[]), y: meanOf(points) }));
  if (dots.length === 0) return false;
  return figure({
    title: `${measure.label} against ${x.label}`,
    caption: "Each participant's mean in each condition. Solid: the fit to them. Dashed: the paper's fit.",
    x: { label: x.label, labelArrow: "none", labelAnchor: "center", inset: 10 },
    y: valueScale(measure),
    marks: [
      Plot.dot(dots, { x: "x", y: "y", fill: BLUE, fillOpacity: 0.35 }),
      Plot.linearRegressionY(dots, { x: "x", y: "y", stroke: BLUE, ci: 0, clip: true }),
      Plot.line(dots, { x: "x", y: (dot) => inside(paper(dot.x), measure), sort: "x", ...PAPER }),
    ],
  });
}

/** The means of three or more items on one scale, with a shape for each level of `by`. */
export function radarPlot(items: Measure[], by: Axis): Content {
  const answered = items.map((item) => placed(item, [by])).filter(({ points }) => points.length > 0);
  const [first] = answered;
  if (!first?.scale || answered.length < 3) return false;
  const [least, most] = first.scale;
  const at = (spoke: number, value: number): [number, number] => {
    const [angle, radius] = [(2 * Math.PI * spoke) / answered.length, (value - least + 1) / (most - least + 1)];
    return [radius * Math.sin(angle), radius * Math.cos(angle)];
  };
  const grades = Array.from({ length: most - least + 1 }, (_, i) => least + i);
  const cells = answered.map((item) => cellsOf(item, [by]));
  const levels = levelsOf(first, by);
  const shapes = levels.flatMap((level) => {
    const corners = cells.flatMap((own, i) =>
      own.filter(({ levels }) => levels[0] === level).map(({ mean }) => at(i, mean)),
    );
    const colour = colourOf(level);
    return [
      Plot.line(corners, { curve: "linear-closed", stroke: colour, fill: colour, fillOpacity: 0.07 }),
      Plot.dot(corners, { fill: colour }),
    ];
  });
  const web = { stroke: "#dde1e7", strokeWidth: 1 };
  return figure({
    title: `Answers by ${named([by])}`,
    caption: `The mean of each item, from ${least} at the innermost ring to ${most} at the outermost.`,
    ...{ height: 320, margin: 0, marginTop: 0, marginBottom: 0, color: colours(levels) },
    x: { axis: null, domain: [-1.95, 1.95] },
    y: { axis: null, domain: [-1.2, 1.2] },
    marks: [
      grades.map((grade) =>
        Plot.line(
          answered.map((_, i) => at(i, grade)),
          { curve: "linear-closed", ...web },
        ),
      ),
      answered.map(({ label }, i) => {
        const [x, y] = at(i, most);
        const textAnchor = Math.abs(x) < 0.1 ? "middle" : x > 0 ? "start" : "end";
        return [
          Plot.line(
            [
              [0, 0],
              [x, y],
            ],
            web,
          ),
          Plot.text([[x * 1.06, y * 1.09]], { text: () => label, textAnchor }),
        ];
      }),
      shapes,
      Plot.text(
        grades.map((grade) => at(0, grade)),
        { text: grades, dx: -8, fill: PAPER.stroke },
      ),
    ],
  });
}

// The tools that the report hands to a game's experiment, so that a game needs none of the lab's code.
import type { Axis, Level, Measure, Point, StudyTrial } from "./measures.ts";

/** A drawn figure or table, which only the report can read. */
export type Drawing = unknown;

/** A statistical test. One that the data cannot support gives its reason as the summary. */
export interface Tested {
  summary: string;
  detail: Drawing;
}

/** One of a paper's results, and this study's. */
export interface Comparison {
  what: string;
  paper: string;
  here: string;
  tests?: Tested[];
}

export interface PaperResults {
  comparisons: Comparison[];
  figures: Drawing[];
}

/** The mean over subjects at one combination of levels. It has a spread where `n` is 2 or more. */
export interface Cell {
  levels: Level[];
  n: number;
  mean: number;
  sd?: number;
  ci95?: [number, number];
}

export interface MeansOptions {
  /** Each of its levels gets a colour. */
  series?: Axis;
  /** The paper's value at a level of the x axis, where it gives one. */
  paper?(x: number, series?: Level): number | undefined;
  /** A level line across the figure. */
  mark?: { value: number; label: string };
}

/** Each may be called apart from the object. */
export interface ReportTools {
  /** The delay that a trial asked for on the way from one seat, through the server, to another. */
  delayMs(trial: StudyTrial, from: number, to: number): number;
  /** The highest loss rate that a trial asked for on any link. */
  lossRate(trial: StudyTrial): number;
  /** One point for each run of staircases that turned often enough to have a threshold. */
  thresholds(): Measure;

  where(measure: Measure, test: (point: Point) => boolean, label?: string): Measure;
  /** One seat's points, with the group as their subject. */
  ofSeat(measure: Measure, seat: number, label: string): Measure;
  grouped<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][];
  levelsOf(measure: Measure, axis: Axis): Level[];
  /** With no axes, there is one cell for the whole measure. */
  cellsOf(measure: Measure, axes: readonly Axis[]): Cell[];
  /** The mean of some values, with its spread where there are two or more. Undefined where there are none. */
  summarise(values: number[]): Omit<Cell, "levels"> | undefined;

  /** Over one or two axes. */
  anovaOf(measure: Measure, ...axes: Axis[]): Tested;
  /** Each level against the one before it, or against the first. */
  contrastsOf(measure: Measure, axis: Axis, against?: "previous" | "first"): Tested;
  regressionOf(measure: Measure, ...axes: Axis[]): Tested;
  /** A point's value is its successes, out of `totalOf`. */
  logisticOf(measure: Measure, totalOf: (point: Point) => number, axes: Axis[]): Tested;

  /** Means with their 95% intervals. */
  meansPlot(measure: Measure, x: Axis, options?: MeansOptions): Drawing;
  /** A measure against an axis that was measured too, with the fitted line and the paper's. */
  scatterPlot(measure: Measure, x: Axis, paper: (x: number) => number): Drawing;
  /** The means of three or more items on one scale, with a shape for each level of `by`. */
  radarPlot(items: Measure[], by: Axis): Drawing;

  /** A number with three significant digits. */
  num(value: number): string;
  /** The first few names, and how many more there are. */
  some(names: readonly string[], most?: number): string;
  /** Such as "0 ms: 43.1; 500 ms: 50.2.". */
  meansText(measure: Measure, axis: Axis, suffix?: string): string;
  /** A row beside the paper: `words`, then the first test's summary. Every test's table is shown further down. */
  compare(what: string, paper: string, words: string, ...tests: Tested[]): Comparison;
  /** The same for opinions, which only people have. `ours` is called only if there are some. */
  compareOpinion(
    opinion: Measure | undefined,
    what: string,
    paper: string,
    ours: (opinion: Measure) => [words: string, ...tests: Tested[]],
  ): Comparison;
}

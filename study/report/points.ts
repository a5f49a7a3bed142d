// What every figure and test works on: a measure's points, and the axes that sort them.
import { mean } from "simple-statistics";
import type { Axis, Level, Measure, Point } from "../../gamekit/study/measures.ts";
import type { Cell } from "../../gamekit/study/tools.ts";
import { meanInterval } from "../stats/index.ts";

export type { Axis, Measure, Point };

export function grouped<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];
export const meanOf = (points: readonly Point[]): number => mean(points.map(({ value }) => value));

export function where(measure: Measure, test: (point: Point) => boolean, label = measure.label): Measure {
  return { ...measure, label, points: measure.points.filter(test) };
}

/** One seat's points. Rivals' results hang together, so the group is the subject, whoever sat there. */
export function ofSeat(measure: Measure, seat: number, label: string): Measure {
  const points = measure.points.filter((point) => point.seat === seat);
  return {
    ...measure,
    label,
    unit: "group",
    points: points.map((point) => ({ ...point, subject: point.trial.group })),
  };
}

/** The points that have a level on every axis. */
export const placed = (measure: Measure, axes: readonly Axis[]): Measure =>
  where(measure, (point) => axes.every((axis) => axis.of(point) !== undefined));

export function levelsOf({ points }: Measure, { of, order = [] }: Axis): Level[] {
  return distinct(points.flatMap((point) => of(point) ?? [])).sort((a, b) =>
    typeof a === "number" && typeof b === "number"
      ? a - b
      : order.indexOf(a) - order.indexOf(b) || String(a).localeCompare(String(b), "en", { numeric: true }),
  );
}

export const isNumeric = (measure: Measure, axis: Axis): boolean =>
  levelsOf(measure, axis).every((level) => typeof level === "number");

export const subjectsOf = ({ points }: Measure): number => distinct(points.map(({ subject }) => subject)).length;

/** The mean of one or more values, with its spread where there are several. */
export const summarise = (values: number[]): Omit<Cell, "levels"> =>
  values.length > 1 ? meanInterval(values) : { n: 1, mean: values[0]! };

/**
 * The mean at each combination of levels. A subject's repeats are averaged first, so that they do not narrow the
 * interval. Where the whole measure has just one subject, the interval is over its trials.
 */
export function cellsOf(whole: Measure, axes: readonly Axis[]): Cell[] {
  const measure = placed(whole, axes);
  const alone = subjectsOf(measure) === 1;
  const levelsAt = (point: Point): Level[] => axes.map((axis) => axis.of(point)!);
  const cells = grouped(measure.points, levelsAt).map((points): Cell => {
    const values = alone ? points.map(({ value }) => value) : grouped(points, ({ subject }) => subject).map(meanOf);
    return { levels: levelsAt(points[0]!), ...summarise(values) };
  });
  const orders = axes.map((axis) => levelsOf(measure, axis));
  const rank = ({ levels }: Cell): number =>
    orders.reduce((sum, order, i) => sum * order.length + order.indexOf(levels[i]!), 0);
  return cells.sort((a, b) => rank(a) - rank(b));
}

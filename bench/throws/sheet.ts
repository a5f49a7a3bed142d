// How a table of the throws benchmark is described, and how its figures are summed up and printed.
import { mean, quantile } from "simple-statistics";
import type { Cell } from "./cells.ts";

/** A table with a row for each scene, link and build. `T` is what one trial of its game gives. */
export interface Sheet<T> {
  name: string;
  title: string;
  method: string;
  game: Cell["game"];
  scenes: string[];
  links: Cell["link"][];
  trials: number;
  /** The cell that a row is held against, as a change to its own. */
  baseline?(cell: Cell): Partial<Cell>;
  columns: Record<string, (trials: T[], baseline: T[]) => string>;
  /** Whether the row meets the target, or undefined where none is set. */
  met(trials: T[], baseline: T[], cell: Cell): boolean | undefined;
}

/** A figure that a trial lacks is left out. With none at all the result is NaN, which meets no target. */
const over =
  (statistic: (values: number[]) => number) =>
  (values: number[]): number => {
    const known = values.filter(Number.isFinite);
    return known.length > 0 ? statistic(known) : NaN;
  };

export const average = over(mean);
export const middle = over((values) => quantile(values, 0.5));
export const least = over((values) => Math.min(...values));
export const most = over((values) => Math.max(...values));

export const fixed = (value: number, digits = 0): string => (Number.isFinite(value) ? value.toFixed(digits) : "-");
export const hundredths = (value: number): string => fixed(100 * value);
export const count = <T>(trials: T[], test: (trial: T) => boolean): string =>
  `${trials.filter(test).length} of ${trials.length}`;

import { quote } from "../../core/error.ts";
import { isMissing, StatsError } from "./error.ts";
import { Table, type Column, type Factor, type Levels } from "./table.ts";

export interface AnovaDesign<Row> {
  /** The measure. */
  value: Column<Row>;
  /** Who was measured. Needed with `within`. Without it, each row is a subject of its own. */
  subject?: Column<Row>;
  /** Factors at every level of which each subject was measured. */
  within?: Column<Row> | readonly Column<Row>[];
  /** Factors that put each subject in one group. */
  between?: Column<Row> | readonly Column<Row>[];
  levels?: Levels<Row>;
  /** Skip rows without a value and leave out subjects who lack a cell, instead of refusing. Default false. */
  dropIncomplete?: boolean;
}

/** Each subject's mean in each within-subject cell. Cells and groups are numbered with the last factor fastest. */
export interface Cells {
  within: Factor[];
  between: Factor[];
  subjects: { group: number; means: number[] }[];
  /** The sum of the squared means: the scale against which rounding error is judged. */
  squares: number;
  dropped: string[];
}

const MOST_CELLS = 400;

export function cellCount(factors: readonly Factor[]): number {
  return factors.reduce((count, { levels }) => count * levels.length, 1);
}

/** A cell in words, such as `preset "fire-2" and seat "1"`. */
export function cellName(factors: readonly Factor[], cell: number): string {
  const parts = factors.map(({ name, levels }, i) => {
    const level = Math.floor(cell / cellCount(factors.slice(i + 1))) % levels.length;
    return `${name} ${quote(levels[level])}`;
  });
  return parts.join(" and ");
}

/** Sorts tidy rows into subjects and cells, and averages repeats. */
export function readCells<Row extends object>(rows: readonly Row[], design: AnovaDesign<Row>): Cells {
  const { value, subject, dropIncomplete } = design;
  const list = (names: AnovaDesign<Row>["within"]) => (typeof names === "string" ? [names] : (names ?? []));
  const names = [...list(design.within), ...list(design.between)];
  if (names.length < 1 || names.length > 2) {
    throw new StatsError(`Name one or two factors in "within" and "between", not ${names.length}.`);
  }
  const table = new Table(rows, [value, subject, ...names], design.levels);
  const within = list(design.within).map((name) => table.factor(name));
  const between = list(design.between).map((name) => table.factor(name));
  if (within.length > 0 && subject === undefined) {
    throw new StatsError(`A repeated-measures test needs "subject": the column that says who was measured.`);
  }
  const total = cellCount([...within, ...between]);
  if (total > MOST_CELLS) throw new StatsError(`The design has ${total} cells, and may have at most ${MOST_CELLS}.`);

  const cellOf = (factors: Factor[], row: number) =>
    factors.reduce((cell, f) => cell * f.levels.length + f.levels.indexOf(table.label(row, f.name as Column<Row>)), 0);
  const size = cellCount(within);
  const found = new Map<string | number, { group: number; means: number[]; counts: number[]; filled: number }>();
  for (const row of table.kept) {
    const id = subject === undefined ? row + 1 : table.label(row, subject);
    const group = cellOf(between, row);
    let entry = found.get(id);
    if (!entry) found.set(id, (entry = { group, means: [], counts: [], filled: 0 }));
    if (entry.group !== group) {
      const both = `${cellName(between, entry.group)} and at ${cellName(between, group)}`;
      throw new StatsError(`The groups are not independent: ${subject} ${quote(id)} was measured at ${both}.`);
    }
    if (dropIncomplete && isMissing(table.raw(row, value))) continue;
    const cell = cellOf(within, row);
    const count = (entry.counts[cell] = (entry.counts[cell] ?? 0) + 1);
    if (count === 1) entry.filled++;
    // A running mean stays exact when the repeats are equal.
    const mean = entry.means[cell] ?? 0;
    entry.means[cell] = mean + (table.number(row, value) - mean) / count;
  }

  const cells: Cells = { within, between, subjects: [], squares: 0, dropped: [] };
  for (const [id, entry] of found) {
    if (entry.filled === size) {
      cells.subjects.push(entry);
      for (const mean of entry.means) cells.squares += mean * mean;
    } else if (dropIncomplete) {
      cells.dropped.push(String(id));
    } else {
      const gap = [...entry.counts, undefined].indexOf(undefined);
      const lack = `${subject} ${quote(id)} has no ${quote(value)} for ${cellName(within, gap)}`;
      throw new StatsError(`The data is unbalanced: ${lack}.`);
    }
  }
  if (cells.subjects.length < 2) {
    const have = cells.subjects.length ? "is 1" : "are none";
    throw new StatsError(`The test needs at least 2 subjects with complete data, and there ${have}.`);
  }
  return cells;
}

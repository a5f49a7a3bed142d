import { quote } from "../../core/error.ts";
import { isMissing, isUsable, StatsError, unusable } from "./error.ts";

/** The name of a column of tidy rows. */
export type Column<Row> = keyof Row & string;

/** One value of a factor. Levels are compared as text, so `1` and `"1"` are the same. */
export type Level = string | number | boolean;

/** For any factor, the levels to analyse, in order. Rows at other levels are left out. */
export type Levels<Row> = { readonly [Name in Column<Row>]?: readonly Level[] };

export interface Factor {
  name: string;
  levels: string[];
}

const MOST_LEVELS = 50;
const collator = new Intl.Collator("en", { numeric: true });

/** The rows that an analysis uses, with checked reads. A row is addressed by its index in the user's array. */
export class Table<Row extends object> {
  readonly kept: number[];
  readonly #rows: readonly Row[];
  readonly #levels = new Map<string, string[]>();

  /** `columns` are all those that the analysis reads. */
  constructor(rows: readonly Row[], columns: readonly (Column<Row> | undefined)[], levels: Levels<Row> = {}) {
    this.#rows = rows;
    if (!Array.isArray(rows)) throw new StatsError(`The rows are ${quote(rows)}. Give an array of objects.`);
    const odd = rows.findIndex((row) => typeof row !== "object" || row === null);
    if (odd >= 0) throw new StatsError(`Row ${odd + 1} is ${quote(rows[odd])}, and must be an object.`);
    if (rows.length === 0) throw new StatsError("There is no data.");
    const named = columns.filter((name) => name !== undefined);
    const twice = named.find((name, i) => named.indexOf(name) !== i);
    if (twice !== undefined) throw new StatsError(`${quote(twice)} is named twice. Give each column one role.`);
    const absent = named.find((name) => rows.every((row) => isMissing(row[name])));
    if (absent !== undefined) throw new StatsError(`No row has a value for ${quote(absent)}.`);
    this.kept = rows.map((_, row) => row);
    for (const name of Object.keys(levels) as Column<Row>[]) {
      if (!levels[name]) continue;
      const chosen = new Set(levels[name].map(String));
      this.#levels.set(name, [...chosen]);
      this.kept = this.kept.filter((row) => chosen.has(this.label(row, name)));
    }
    if (this.kept.length === 0) throw new StatsError(`There is no data at the levels ${quote(levels)}.`);
  }

  raw(row: number, name: Column<Row>): unknown {
    return this.#rows[row]![name];
  }

  /** A number. Yes and no count as 1 and 0. */
  number(row: number, name: Column<Row>): number {
    const value = this.raw(row, name);
    if (isUsable(value) || typeof value === "boolean") return Number(value);
    throw unusable(`In row ${row + 1}, ${quote(name)}`, value);
  }

  label(row: number, name: Column<Row>): string {
    const value = this.raw(row, name);
    if (isMissing(value) || Number.isNaN(value)) throw unusable(`In row ${row + 1}, ${quote(name)}`, undefined);
    if (typeof value !== "object") return String(value);
    throw new StatsError(`In row ${row + 1}, ${quote(name)} is ${quote(value)}, and must be text or a number.`);
  }

  /** A column's levels: as chosen, or else in natural order, so that the order of rows never matters. */
  factor(name: Column<Row>): Factor {
    const found = new Set(this.kept.map((row) => this.label(row, name)));
    if (found.size > MOST_LEVELS) {
      throw new StatsError(`${quote(name)} has ${found.size} levels, and a factor may have at most ${MOST_LEVELS}.`);
    }
    const levels = this.#levels.get(name) ?? naturalOrder([...found]);
    const empty = levels.find((level) => !found.has(level));
    if (empty !== undefined) throw new StatsError(`There is no data for ${name} ${quote(empty)}.`);
    if (levels.length < 2) {
      throw new StatsError(`${quote(name)} has only the level ${quote(levels[0])}, so there is nothing to compare.`);
    }
    return { name, levels };
  }
}

function naturalOrder(levels: string[]): string[] {
  const numeric = levels.every((level) => Number.isFinite(Number(level)));
  return levels.sort(numeric ? (a, b) => Number(a) - Number(b) : collator.compare);
}

// Which of a plan's conditions its `report.compare` sets against each other.
import { isDeepStrictEqual } from "node:util";
import type { Level, Plan } from "./schema.ts";

type Factors = Record<string, Level>;

/** Two conditions that differ in one factor alone. */
export interface Pairing {
  factor: string;
  from: Level;
  to: Level;
  /** The levels of the other factors, which both conditions have. */
  held: Factors;
}

/** Each later level of the compared factor against its first, wherever the other factors are the same. */
export function pairingsOf({ conditions, report }: Plan): Pairing[] {
  if (!report.compare) return [];
  const { factor } = report.compare;
  const cells = conditions.flatMap(({ factors: { [factor]: level, ...held } }) =>
    level === undefined ? [] : [{ level, held }],
  );
  const from = cells[0]!.level;
  const bases = cells.filter(({ level }) => level === from);
  return bases.flatMap(({ held }) =>
    cells
      .filter((cell) => cell.level !== from && isDeepStrictEqual(cell.held, held))
      .map(({ level }) => ({ factor, from, to: level, held })),
  );
}

/** 0 for a trial under the pairing's `from`, 1 for one under its `to`, and -1 for any other. */
export function sideOf({ factor, from, to, held }: Pairing, factors: Factors): number {
  return [from, to].findIndex((level) => isDeepStrictEqual(factors, { ...held, [factor]: level }));
}

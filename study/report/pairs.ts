// Paired differences between the levels of one factor, with the plan's other factors held still.
import { mean } from "simple-statistics";
import { contrasts, holm, StatsError } from "../stats/index.ts";
import { type Pairing, sideOf } from "../plan/pairings.ts";
import { grouped, meanOf, type Measure } from "./points.ts";

export interface Difference {
  measure: Measure;
  pairing: Pairing;
  /** How many groups have both conditions. */
  n: number;
  /** Of those groups, under `from` and under `to`. */
  means: [number, number];
  /** A paired t test. It is missing with one group, or if every group differs by the same amount. */
  test?: { ci95: [number, number]; p: number };
}

/**
 * People who played together saw the same trials, so their answers are not independent. The group is therefore the
 * subject, and each person who has both conditions counts once within it.
 */
export function differenceOf(measure: Measure, pairing: Pairing): Difference | undefined {
  const sides = [0, 1];
  const subjects = grouped(measure.points, ({ subject }) => subject)
    .map((own) => sides.map((side) => own.filter(({ trial }) => sideOf(pairing, trial.factors) === side)))
    .filter((both) => both.every((points) => points.length > 0));
  const groups = grouped(subjects, ([first]) => first![0]!.trial.group).map((own) =>
    sides.map((side) => mean(own.map((both) => meanOf(both[side]!)))),
  );
  if (groups.length === 0) return undefined;
  const means = sides.map((side) => mean(groups.map((both) => both[side]!))) as [number, number];
  const found = { measure, pairing, n: groups.length, means };
  const rows = groups.flatMap((both, group) => both.map((value, side) => ({ group, side, value })));
  try {
    return { ...found, test: contrasts(rows, { value: "value", subject: "group", within: "side" })[0] };
  } catch (error) {
    if (error instanceof StatsError) return found;
    throw error;
  }
}

/** Holm's correction. A test that could not be made still counts, so that the data cannot shrink its own family. */
export const corrected = (family: readonly Difference[]): number[] => holm(family.map(({ test }) => test?.p ?? 1));

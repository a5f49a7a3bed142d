import { meanInterval } from "../../study/stats/index.ts";
import type { Outcome } from "./play.ts";
import type { Reach } from "./reaches.ts";

/** A mean over seeds, and half the width of its 95% interval. */
export class Figure {
  readonly mean: number;
  readonly margin: number;

  constructor(
    values: number[],
    readonly unit = "",
    readonly digits = 0,
  ) {
    const { mean, ci95 } = meanInterval(values);
    [this.mean, this.margin] = [mean, ci95[1] - mean];
  }

  overlaps(other: Figure): boolean {
    return Math.abs(this.mean - other.mean) <= this.margin + other.margin;
  }

  toString(): string {
    return `${this.mean.toFixed(this.digits)} ± ${this.margin.toFixed(this.digits)}${this.unit}`;
  }
}

export const figure = (
  outcomes: Outcome[],
  of: (one: Outcome, seed: number) => number,
  unit = "",
  digits = 0,
): Figure => new Figure(outcomes.map(of), unit, digits);

export const share = (outcomes: Outcome[], link: "worse" | "better" = "worse"): Figure =>
  figure(outcomes, (one) => one[link] / (one.total || 1), "", 2);

/** Each seed against what all players scored with that seed on clean links. */
export const ofClean = (outcomes: Outcome[], clean: Outcome[], of: (one: Outcome) => number): Figure =>
  figure(outcomes, (one, seed) => (100 * of(one)) / clean[seed]!.total, "%");

/** The mean over what was reached on one link, or on all. Where the server moves the cubes nothing is claimed, and it is 0. */
function perReach(outcomes: Outcome[], of: (reach: Reach) => number, unit: string, link?: number): Figure {
  const meanOf = ({ reaches }: Outcome): number => {
    const counted = link === undefined ? reaches.flat() : reaches.at(link)!;
    return counted.reduce((sum, reach) => sum + of(reach), 0) / (counted.length || 1);
  };
  return figure(outcomes, meanOf, unit);
}

export const unrewarded = (outcomes: Outcome[]): Figure => perReach(outcomes, ({ won }) => (won ? 0 : 100), "%");

/** As `unrewarded`, but an arrival within a reaction time of the thing's going counts as a reach. */
export const inVain = (outcomes: Outcome[]): Figure =>
  figure(
    outcomes,
    ({ reaches, lost }) => {
      const [all, overruns] = [reaches.flat(), lost.filter(({ overran }) => overran).length];
      return (100 * (all.filter(({ won }) => !won).length + overruns)) / (all.length + overruns);
    },
    "%",
  );

export const travelledToLose = (outcomes: Outcome[]): Figure =>
  figure(
    outcomes,
    ({ lost }) => (100 * lost.reduce((sum, { travelledM }) => sum + travelledM, 0)) / lost.length,
    " cm",
  );

/** Compares two bots that each played the same rounds to the end: how often the one judged first arrived second. */
export function misjudged(outcomes: Outcome[]): Record<"percent" | "rounds" | "meanMs" | "mostMs", number> {
  const behindMs = outcomes.flatMap(({ won: [first, second] }) =>
    first!.flatMap((a) => {
      const b = second!.find(({ round }) => round === a.round);
      // Equal times are decided by lot, for which the round's parity stands in.
      return b ? Math.sign(b.judgedMs - a.judgedMs || (a.round % 2) - 0.5) * Math.round(a.spentMs - b.spentMs) : [];
    }),
  );
  const wrongMs = behindMs.filter((ms) => ms > 1);
  const meanMs = wrongMs.reduce((sum, ms) => sum + ms, 0) / (wrongMs.length || 1);
  const percent = Math.round((100 * wrongMs.length) / behindMs.length);
  return { percent, rounds: behindMs.length, meanMs: Math.round(meanMs), mostMs: Math.max(0, ...wrongMs) };
}

export const wait = (outcomes: Outcome[], until: "verdictMs" | "settledMs", link?: number): Figure =>
  perReach(outcomes, (reach) => reach[until], " ms", link);

export function overturned(outcomes: Outcome[]): string {
  const all = outcomes.flatMap(({ reaches }) => reaches.flat());
  return `${all.filter((reach) => reach.overturned).length} of ${all.length}`;
}

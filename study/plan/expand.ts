import { resolve } from "node:path";
import { LagroomError, oneOf, quote } from "../../core/error.ts";
import type { Game } from "../../gamekit/game.ts";
import { type Link, linkFromText, parseLink, presetNamed, seatProfile } from "../../impairment/index.ts";
import { withLevel } from "../../gamekit/study/staircase.ts";
import { experimentsOf } from "./named.ts";
import { pairingsOf } from "./pairings.ts";
import { isRating } from "./questions.ts";
import { countTrials } from "./schedule.ts";
import type { Level, Plan, PlanCondition, Setting, WrittenPlan } from "./schema.ts";

const MOST_CONDITIONS = 1000;
const MOST_TRIALS = 5000;

export type KeyPath = PropertyKey[];

/** A mistake at one place in a plan. */
export class PlanError extends LagroomError {
  constructor(
    readonly path: KeyPath,
    message: string,
  ) {
    super(message);
  }
}

/** What a plan must know of a game. Each method throws a `LagroomError` that says what is wrong. */
export interface GameChecks {
  name: string;
  /** Returns how many seats there are. */
  seats(wanted: number | undefined): number;
  setting(setting: Setting, seats: number): void;
  skill(name: string): void;
}

/** The games that a plan may name. */
export interface Games {
  known: readonly Game[];
  checks(written: string): GameChecks;
}

function at<T>(path: KeyPath, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof LagroomError && !(error instanceof PlanError) ? new PlanError(path, error.message) : error;
  }
}

function crossed(factors: Record<string, Level | Level[]>): Record<string, Level>[] {
  let cells: Record<string, Level>[] = [{}];
  for (const [name, levels] of Object.entries(factors)) {
    cells = cells.flatMap((cell) => [levels].flat().map((level) => ({ ...cell, [name]: level })));
    if (cells.length > MOST_CONDITIONS) throw new LagroomError(`They make over ${MOST_CONDITIONS} conditions.`);
  }
  return cells;
}

function substituted<T>(value: T, factors: Record<string, Level>): T {
  const level = (name: string): Level => {
    if (Object.hasOwn(factors, name)) return factors[name]!;
    throw new LagroomError(`There is no factor ${quote(name)}. Add it under factors, in this condition.`);
  };
  return JSON.parse(JSON.stringify(value), (_key, part: unknown) => {
    if (typeof part !== "string") return part;
    if (/^\$\w+$/.test(part)) return level(part.slice(1));
    return part.replace(/\$(\w+)/g, (_all, name: string) => String(level(name)));
  }) as T;
}

/** Every seat's link under a setting. */
export function seatLinks({ preset, seating, links }: Setting, seats: number): Link[] {
  return (
    links ?? Array.from({ length: seats }, (_, i) => (preset === undefined ? {} : seatProfile(preset, i + 1, seating)))
  );
}

/** A setting with the staircase's field at `level`. */
export function atLevel({ staircase, seats }: Plan, setting: Setting, level: number): Setting {
  const links = seatLinks(setting, seats).map((link, i) => {
    if (!staircase || (staircase.seats && !staircase.seats.includes(i + 1))) return link;
    return parseLink(withLevel(typeof link === "string" ? presetNamed(link).profile : link, staircase.field, level));
  });
  return { ...setting, preset: undefined, links };
}

function checkUnique(names: string[], path: (index: number) => KeyPath, what: string): void {
  const twice = names.findIndex((name, i) => names.indexOf(name) < i);
  if (twice >= 0) throw new PlanError(path(twice), `Two ${what} are called ${quote(names[twice])}. Rename one.`);
}

function checkWhole(plan: Plan): void {
  const { participants, seats, order, staircase, rising, report, conditions, questionnaires } = plan;
  const refuse = (wrong: unknown, path: KeyPath, message: string): void => {
    if (wrong) throw new PlanError(path, message);
  };
  refuse(participants < seats, ["participants"], `There are ${seats} seats. Give at least that many participants.`);
  refuse(participants > seats && !plan.rotate, ["participants"], "Some would never play. Add `rotate: true`.");
  refuse(order === "staircase" && !staircase, ["order"], "Add `staircase`, with the `field` that it drives.");
  refuse(order !== "staircase" && staircase, ["staircase"], "Add `order: staircase`, or remove this.");
  refuse(
    plan.runs > 1 && (staircase ?? rising),
    ["runs"],
    `Remove it: each trial of a ${order} order is judged alone.`,
  );
  refuse(plan.together && order === "latin", ["together"], "It would unbalance the square. Use `order: blocks`.");
  refuse(order !== "rising" && rising, ["rising"], "Add `order: rising`, or remove this.");
  refuse(Math.max(...(staircase?.seats ?? [])) > seats, ["staircase", "seats"], `Choose seats from 1 to ${seats}.`);
  refuse(countTrials(plan) > MOST_TRIALS, ["conditions"], `A group would have over ${MOST_TRIALS} trials. Plan fewer.`);
  const factors = new Set(conditions.flatMap((condition) => Object.keys(condition.factors)));
  const checkFactor = (name: string, path: KeyPath): void =>
    refuse(!factors.has(name), path, `No condition has the factor ${quote(name)}. Add it under their factors.`);
  if (plan.together) checkFactor(plan.together, ["together"]);
  if (rising?.factor) checkFactor(rising.factor, ["rising", "factor"]);
  report.factors?.forEach((name, i) => checkFactor(name, ["report", "factors", i]));
  const names = questionnaires.map(({ name }) => name);
  checkUnique(names, (i) => ["questionnaires", i, "name"], "questionnaires");
  questionnaires.forEach(({ items }, i) => {
    const ids = items.map(({ id }) => id);
    checkUnique(ids, (j) => ["questionnaires", i, "items", j, "id"], "items");
  });
  if (report.compare) {
    const { factor, primary } = report.compare;
    const path = ["report", "compare", "factor"];
    checkFactor(factor, path);
    const cells = conditions.flatMap(({ factors }) => (factor in factors ? Object.entries(factors).sort().join() : []));
    const alike = new Set(cells).size < cells.length;
    refuse(alike, path, "Two conditions have the same factors, and would be pooled. Add one that tells them apart.");
    refuse(pairingsOf(plan).length === 0, path, `No two conditions differ in ${quote(factor)} alone. Add such a pair.`);
    const rated = questionnaires.flatMap(({ when, items }) => (when === "trial" ? items.filter(isRating) : []));
    const outcomes = [...rated.map(({ id }) => id), ...(report.measures ?? [])];
    const mend = `Name a rating that follows each trial, or one of report.measures: ${outcomes.join(", ") || "none"}.`;
    primary.forEach((name, i) =>
      refuse(!outcomes.includes(name), ["report", "compare", "primary", i], `It is ${quote(name)}. ${mend}`),
    );
  }
  if (!staircase) return;
  for (const { setting } of conditions)
    for (const level of [staircase.steps.min, staircase.steps.max])
      at(["staircase", "field"], () => atLevel(plan, setting, level));
}

/** Crosses the factors, reads trace files from `folder`, and has the game check every condition. */
export function expand(written: WrittenPlan, games: Games, folder: string): Plan {
  const { $schema: _schema, netcode, scheme, seating, rules, conditions, practice, ...rest } = written;
  const game = at(["game"], () => games.checks(written.game));
  const seats = at(["seats"], () => game.seats(written.seats));
  const { experiment } = written.report;
  if (experiment !== undefined)
    at(["report", "experiment"], () =>
      oneOf("experiment", experiment, [...experimentsOf(games.known, game.name).keys()]),
    );
  written.bots.skills?.forEach((skill, i) => at(["bots", "skills", i], () => game.skill(skill)));

  const link = (given: unknown): Link =>
    typeof given !== "string"
      ? parseLink(given)
      : linkFromText(/\.[a-z]\w*(#[^#"]+)?$/i.test(given) ? resolve(folder, given) : given);
  const settle = (own: object, path: KeyPath, factors: Record<string, Level>): Setting => {
    const setting: Record<string, unknown> = {};
    // Key by key, so that a mistake is reported at its own line.
    const shared = { netcode, ...(!("netcode" in own) && { scheme }), seating, rules };
    for (const key of ["netcode", "scheme", "seating", "rules", "preset", "links"] as const) {
      const [mine, common] = [(own as Setting)[key], (shared as Setting)[key]];
      if ((mine ?? common) === undefined) continue;
      const where = mine === undefined ? [key] : [...path, key];
      const value = at(where, () =>
        substituted(key === "rules" ? { ...rules, ...(mine as object) } : (mine ?? common), factors),
      );
      setting[key] = Array.isArray(value) ? value.map((one, i) => at([...where, i], () => link(one))) : value;
      at(where, () => game.setting(setting, seats));
    }
    return setting;
  };

  const origins: number[] = [];
  const cells = conditions.flatMap(({ name, factors: levels, ...own }, i) =>
    at(["conditions", i, "factors"], () => crossed(levels)).map((factors) => {
      if (origins.push(i) > MOST_CONDITIONS) throw new PlanError(["conditions"], `Plan at most ${MOST_CONDITIONS}.`);
      const setting = settle(own, ["conditions", i], factors);
      const given = name && at(["conditions", i, "name"], () => String(substituted(name, factors)));
      return { given, presetOnly: Object.keys(own).length === 1, factors, setting };
    }),
  );
  const expanded = cells.map(({ given, presetOnly, factors, setting }, i): PlanCondition => {
    const { preset } = setting;
    const alone = presetOnly && cells.filter((cell) => cell.setting.preset === preset).length === 1;
    const levels = Object.entries(factors).map((pair) => pair.join("="));
    const made = (alone && preset) || levels.join(" ") || preset || `condition-${i + 1}`;
    return { name: given ?? made, factors, setting };
  });
  const names = expanded.map(({ name }) => name);
  checkUnique(names, (i) => ["conditions", origins[i]!], "conditions");

  const { trials = 0, ...practiceSetting } = practice ?? {};
  const plan: Plan = {
    ...rest,
    game: game.name,
    seats,
    participants: written.participants ?? seats,
    conditions: expanded,
    practice: { trials, setting: trials > 0 ? settle(practiceSetting, ["practice"], {}) : {} },
    instructions: [written.instructions].flat(),
    ...(written.order === "rising" && { rising: written.rising ?? { question: "Can you go on?" } }),
  };
  checkWhole(plan);
  return plan;
}

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { checkFormat, Journal, parseStored } from "./journal.ts";
import { GROUP_ID, headerPath, journalPath } from "./layout.ts";
import type { Closure, Entry, GroupHeader, ReadGroup, ReadTrial, Stamped, StudyData } from "./types.ts";

export function entriesOf<Type extends Entry["type"]>(
  entries: Stamped<Entry>[],
  ...types: Type[]
): Stamped<Extract<Entry, { type: Type }>>[] {
  return entries.filter((entry): entry is Stamped<Extract<Entry, { type: Type }>> =>
    types.includes(entry.type as Type),
  );
}

/** Why a group is closed, if it is. Repeating a trial, or bringing a skipped one back, opens one that had finished. */
export function closureOf(entries: Stamped<Entry>[]): Closure | undefined {
  const last = entries.findLast(({ type }) => type === "closed" || type === "repeat" || type === "unskip");
  return last?.type === "closed" ? last.reason : undefined;
}

/** The subjects whose last entry is of the type `done`, since no later one has undone it. */
function standing<Line extends Entry, Subject>(
  entries: Line[],
  done: Line["type"],
  subjectOf: (entry: Line) => Subject,
): Set<Subject> {
  const last = new Map(entries.map((entry) => [subjectOf(entry), entry.type]));
  return new Set([...last.keys()].filter((subject) => last.get(subject) === done));
}

/** The ids of the attempts that were taken back, and not restored. */
export const repeatedOf = (entries: Stamped<Entry>[]): Set<string> =>
  standing(entriesOf(entries, "repeat", "restore"), "repeat", ({ trialId }) => trialId);

/** The numbers of the trials that were skipped, and not brought back. */
export const skippedOf = (entries: Stamped<Entry>[]): Set<number> =>
  standing(entriesOf(entries, "skip", "unskip"), "skip", ({ trial }) => trial);

/** The last word on each attempt, in the order in which they were played. */
export function trialsOf(entries: Stamped<Entry>[]): ReadTrial[] {
  const trials = new Map<string, ReadTrial>();
  const repeated = repeatedOf(entries);
  for (const { type: _type, at: _at, ...trial } of entriesOf(entries, "trial"))
    trials.set(trial.id, {
      ...trial,
      counts: trial.status === "finished" && !trial.practice && !repeated.has(trial.id),
    });
  for (const { trialId, yes } of entriesOf(entries, "verdict")) {
    const trial = trials.get(trialId);
    if (trial) trial.verdict = yes;
  }
  return [...trials.values()];
}

export function readHeaders(dir: string): GroupHeader[] {
  const folders = existsSync(join(dir, "groups")) ? readdirSync(join(dir, "groups")) : [];
  // The header is written last, so a folder without one is a group that never came to be.
  const paths = folders.filter((id) => GROUP_ID.test(id)).map((id) => join(dir, headerPath(id)));
  return paths
    .filter((path) => existsSync(path))
    .sort()
    .map((path) => {
      const header = parseStored(path, readFileSync(path, "utf8"));
      checkFormat(path, header, "lagroom-group");
      return header as GroupHeader;
    });
}

/** Reads all of a data folder but its recordings. It is safe while the study runs. */
export function readStudy(dir: string): StudyData {
  parse("data folder", z.string().min(1), dir);
  const groups = readHeaders(dir).map((header): ReadGroup => {
    const { entries } = new Journal(join(dir, journalPath(header.id)));
    const [answers, notes] = [entriesOf(entries, "answer"), entriesOf(entries, "note")];
    const closed = closureOf(entries) !== undefined;
    const numbers = skippedOf(entries);
    const skipped = header.schedule.filter(({ trial }) => numbers.has(trial));
    return { ...header, trials: trialsOf(entries), skipped, answers, notes, closed, entries };
  });
  const newest = groups.at(-1);
  if (!newest)
    throw new LagroomError(`There is no study in ${dir}. Give the folder that \`lagroom study --data\` wrote.`);
  const [trials, answers] = [groups.flatMap(({ trials }) => trials), groups.flatMap(({ answers }) => answers)];
  return { dir, plan: newest.plan, simulated: newest.simulated, groups, trials, answers };
}

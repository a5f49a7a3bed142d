import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LagroomError } from "../../core/error.ts";
import { checkFormat, Journal, parseStored } from "./journal.ts";
import { GROUP_ID, headerPath, journalPath } from "./layout.ts";
import type { Closure, Entry, GroupHeader, ReadGroup, ReadTrial, Stamped, StudyData } from "./types.ts";

export function entriesOf<Type extends Entry["type"]>(
  entries: Stamped<Entry>[],
  type: Type,
): Stamped<Extract<Entry, { type: Type }>>[] {
  return entries.filter((entry): entry is Stamped<Extract<Entry, { type: Type }>> => entry.type === type);
}

/** Why a group is closed, if it is. Repeating a trial opens one that had finished. */
export function closureOf(entries: Stamped<Entry>[]): Closure | undefined {
  const last = entries.findLast(({ type }) => type === "closed" || type === "repeat");
  return last?.type === "closed" ? last.reason : undefined;
}

/** The last word on each attempt, in the order in which they were played. */
export function trialsOf(entries: Stamped<Entry>[]): ReadTrial[] {
  const trials = new Map<string, ReadTrial>();
  for (const { type: _type, at: _at, ...trial } of entriesOf(entries, "trial"))
    trials.set(trial.id, { ...trial, counts: trial.status === "finished" && !trial.practice });
  for (const entry of entries) {
    const trial = "trialId" in entry ? trials.get(entry.trialId ?? "") : undefined;
    if (trial && entry.type === "repeat") trial.counts = false;
    if (trial && entry.type === "verdict") trial.verdict = entry.yes;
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
  const groups = readHeaders(dir).map((header): ReadGroup => {
    const { entries } = new Journal(join(dir, journalPath(header.id)));
    const [answers, notes] = [entriesOf(entries, "answer"), entriesOf(entries, "note")];
    const closed = closureOf(entries) !== undefined;
    return { ...header, trials: trialsOf(entries), answers, notes, closed, entries };
  });
  const newest = groups.at(-1);
  if (!newest)
    throw new LagroomError(`There is no study in ${dir}. Give the folder that \`lagroom study --data\` wrote.`);
  const [trials, answers] = [groups.flatMap(({ trials }) => trials), groups.flatMap(({ answers }) => answers)];
  return { dir, plan: newest.plan, simulated: newest.simulated, groups, trials, answers };
}

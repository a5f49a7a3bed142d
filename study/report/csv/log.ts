// The tables of what the experimenter wrote and did.
import type { Data } from "../data.ts";
import { type Column, type Sheet, sheet } from "./columns.ts";

const EVENTS = ["pause", "resume", "skip", "unskip", "repeat", "restore", "closed"];
const GROUP: Column<{ group: string }> = ["group", "The group of participants", ({ group }) => group];

export function notesSheet({ study }: Data): Sheet {
  const rows = study.groups.flatMap(({ id, notes }) => notes.map((note) => ({ group: id, ...note })));
  return sheet(rows, [
    GROUP,
    ["trial", "The trial that the note is about. Empty for the group as a whole", ({ trial }) => trial],
    ["text", "What the experimenter wrote", ({ text }) => text],
    ["writtenAt", "When, in UTC", ({ at }) => at],
  ]);
}

export function eventsSheet({ study }: Data): Sheet {
  const rows = study.groups.flatMap(({ id: group, entries, trials }) =>
    entries
      .filter(({ type }) => EVENTS.includes(type))
      .map((entry) => {
        const trialId = "trialId" in entry ? entry.trialId : undefined;
        const trial = "trial" in entry ? entry.trial : trials.find(({ id }) => id === trialId)?.trial;
        return { group, event: entry.type === "closed" ? entry.reason : entry.type, trial, trialId, at: entry.at };
      }),
  );
  return sheet(rows, [
    GROUP,
    ["event", "pause, resume, skip, unskip, repeat, restore, finished or ended", ({ event }) => event],
    ["trial", "The trial that it is about. For a pause, the one that was running or next", ({ trial }) => trial],
    ["trialId", "The attempt that was taken back, or restored", ({ trialId }) => trialId],
    ["at", "When, in UTC", ({ at }) => at],
  ]);
}

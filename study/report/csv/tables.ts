import type { Item } from "../../plan/questions.ts";
import type { Data } from "../data.ts";
import { csvFile } from "./columns.ts";
import { devicesSheet } from "./devices.ts";
import { eventsSheet, notesSheet } from "./log.ts";
import { answersSheet, seatsSheet, stepsSheet, trialsSheet } from "./sheets.ts";
import { TRAJECTORY_COLUMNS } from "./trajectories.ts";

const TABLES_VERSION = 2;

function wording(item: Item): string {
  if (item.type === "likert") return `${item.text} (1: ${item.low}; ${item.points}: ${item.high})`;
  if (item.type === "mos") return `${item.text} (${item.grades.map((grade, i) => `${i + 1}: ${grade}`).join("; ")})`;
  return item.text;
}

/** The text of each table that needs no recording, and of the dictionary, by file name. */
export function tablesOf(data: Data): Record<string, string> {
  const sheets = {
    "trials.csv": trialsSheet(data),
    "seats.csv": seatsSheet(data),
    ...(data.fields.step.length > 0 && { "steps.csv": stepsSheet(data) }),
    "answers.csv": answersSheet(data),
    "notes.csv": notesSheet(data),
    "events.csv": eventsSheet(data),
    "devices.csv": devicesSheet(data),
  };
  const dictionary = csvFile([
    ["version", "file", "column", "meaning"],
    ...[
      ...Object.entries(sheets).flatMap(([file, { columns }]) => columns.map((column) => [file, ...column])),
      ...data.questions.map(({ questionnaire, item }) => [
        "answers.csv",
        `item ${questionnaire}/${item.id}`,
        wording(item),
      ]),
      ...TRAJECTORY_COLUMNS.map((column) => ["trajectories.csv", ...column]),
    ].map((row) => [TABLES_VERSION, ...row]),
  ]);
  const texts = Object.entries(sheets).map(([file, { text }]) => [file, text] as const);
  return { ...Object.fromEntries(texts), "dictionary.csv": dictionary };
}

import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LagroomError } from "../../../core/error.ts";
import { writing } from "../../store/disk.ts";
import { readRecording } from "../../store/recording/file.ts";
import type { Timed } from "../../store/recording/format.ts";
import type { Recording } from "../../store/recording/parse.ts";
import { PATH_MS, type PathMessage, pathOf, type Triple } from "../../store/recording/path.ts";
import type { ReadTrial, StudyData } from "../../store/types.ts";
import { csv, csvFile, type Sheet } from "./columns.ts";

const triple = (name: string, meaning: string): Sheet["columns"] =>
  ["X", "Y", "Z"].map((axis) => [name + axis, `${meaning}${axis === "Y" ? ". y is up, and the floor is at 0" : ""}`]);

export const TRAJECTORY_COLUMNS: Sheet["columns"] = [
  ["trialId", "One attempt at a trial. It joins the tables"],
  ["simulated", "Played by bots"],
  ["viewer", "The seat that was shown this"],
  ["tMs", "Milliseconds since the trial's start, on the room's one clock. Negative in the countdown"],
  ...triple("head", "The viewer's own head, in metres"),
  ...triple("left", "The viewer's own left hand, in metres"),
  ...triple("right", "The viewer's own right hand, in metres"),
  ...triple("force", "The force on the viewer's stylus, in newtons").map(([name, meaning]): [string, string] => [
    name,
    meaning.split(".")[0]!,
  ]),
  ["body", "A shared body. A moment has one row for each, or one without any"],
  ...triple("body", "Where the viewer was shown that body, in metres"),
  ["holder", "The seat in whose hand the viewer was shown it. Empty for nobody"],
];

/** What a seat was shown, about once in `everyMs`. Below `PATH_MS` it comes from whole views, which takes far longer. */
export function pathsOf(recording: Recording, seat: number, everyMs: number): Timed<PathMessage>[] {
  if (everyMs >= PATH_MS) return recording.read(`/path/${seat}`, everyMs > PATH_MS ? everyMs : 0);
  return recording.read(`/view/${seat}`, everyMs).flatMap(({ timeMs, value: view }) => {
    const value = pathOf(seat, view);
    return value ? [{ timeMs, value }] : [];
  });
}

const cells = (at: Triple | undefined): string => (at ? `${+at[0]},${+at[1]},${+at[2]}` : ",,");

/** There are millions of these rows, so only their text goes through the CSV library. */
function rowsOf(trial: ReadTrial, recording: Recording, everyMs: number): string {
  const names = new Map<string, string>();
  const name = (id: string): string => names.get(id) ?? names.set(id, csv([[id]]).slice(0, -1)).get(id)!;
  let text = "";
  for (const seat of recording.viewers) {
    const first = csv([[trial.id, trial.simulated, seat]]).slice(0, -1);
    for (const { timeMs, value } of pathsOf(recording, seat, everyMs)) {
      const tMs = Math.round(timeMs - recording.about.startAtMs);
      const own = `${first},${tMs},${cells(value.head)},${cells(value.left)},${cells(value.right)},${cells(value.force)}`;
      for (const { id, at, holder } of value.bodies) text += `${own},${name(id)},${cells(at)},${+holder || ""}\n`;
      if (value.bodies.length === 0) text += `${own},,,,,\n`;
    }
  }
  return text;
}

/** A broken trial's recording ends early by nature. A finished one's must reach its end, or it would pass for the whole. */
async function wholeRecording(dir: string, trial: ReadTrial): Promise<Recording> {
  const recording = await readRecording(join(dir, trial.recording));
  if (recording.complete || trial.status !== "finished") return recording;
  throw new LagroomError("It is cut short, though its trial finished. Copy the file again from its source.");
}

/** Undefined where the recording is missing, damaged or cut short: the journal alone still makes a report. */
export async function fromRecording<T>(
  dir: string,
  trial: ReadTrial,
  read: (recording: Recording) => T,
): Promise<T | undefined> {
  return wholeRecording(dir, trial)
    .then(read)
    .catch(() => undefined);
}

/** Writes one recording at a time, so memory does not grow with the study. Returns, by trial, why any could not be read. */
export async function writeTrajectories(
  path: string,
  { dir, trials }: StudyData,
  everyMs: number,
): Promise<Map<string, string>> {
  const unread = new Map<string, string>();
  const file = writing(path, () => openSync(path, "w"));
  const write = (text: string): void => writing(path, () => writeFileSync(file, text));
  try {
    write(csvFile([TRAJECTORY_COLUMNS.map(([name]) => name)]));
    for (const trial of trials) {
      const source = join(dir, trial.recording);
      const rows = await wholeRecording(dir, trial)
        .then((recording) => rowsOf(trial, recording, everyMs))
        .catch(({ code, message }: NodeJS.ErrnoException) => {
          const cause = code === "ENOENT" ? "There is no such file." : message;
          unread.set(trial.id, cause.includes(source) ? cause : `Cannot read ${source}. ${cause}`);
          return "";
        });
      write(rows);
    }
  } finally {
    closeSync(file);
  }
  return unread;
}

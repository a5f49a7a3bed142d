import { readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { LagroomError, quote } from "../../core/error.ts";
import { judgeSeat } from "../group.ts";
import { writeWhole } from "./disk.ts";
import type { Folder } from "./folder.ts";
import { Journal, journalText, now } from "./journal.ts";
import { journalPath } from "./layout.ts";
import { closureOf, entriesOf, trialsOf } from "./read.ts";
import { readIfAny } from "./recording/file.ts";
import { RecordingWriter } from "./recording/writer.ts";
import { loadCompression } from "./recording/zstd.ts";
import type { Topic } from "./recording/format.ts";
import type { Recording } from "./recording/parse.ts";
import type { Entry, Stamped, StoredTrial } from "./types.ts";

const REPORT_FILES = /^(report\.html|(trials|seats|steps|answers|notes|events|devices|trajectories)\.csv)$/;

/** Parts of a view that show another player's motion without naming their seat. */
const OF_OTHERS = new Set(["partnerPoint"]);

const isOf = (value: unknown, seat: number): boolean => (value as { seat?: unknown } | null)?.seat === seat;

/** A copy without any part that belongs to the seat, such as its avatar in someone else's view. */
function without<T>(value: T, seat: number): T {
  if (typeof value !== "object" || value === null) return value;
  const kept = Object.entries(value).flatMap(([key, part]) =>
    isOf(part, seat) || OF_OTHERS.has(key) ? [] : [[key, without(part, seat)]],
  );
  return (Array.isArray(value) ? kept.map(([, part]) => part) : Object.fromEntries(kept)) as T;
}

function unseated<Trial extends StoredTrial>(trial: Trial, participant: string): Trial {
  return { ...trial, participants: trial.participants.map((other) => (other === participant ? null : other)) };
}

/** A damaged channel cannot be cleaned, so it goes. */
function readable(recording: Recording, topic: Topic): ReturnType<Recording["read"]> {
  try {
    return recording.read(topic);
  } catch (error) {
    if (error instanceof LagroomError) return [];
    throw error;
  }
}

async function scrub(path: string, participant: string): Promise<void> {
  await loadCompression();
  const recording = await readIfAny(path);
  if (!recording) return rmSync(path);
  const { about } = recording;
  const seat = (about.trial?.participants.indexOf(participant) ?? -1) + 1;
  if (!about.trial || seat === 0) return;
  const trial = unseated(about.trial, participant);
  if (!trial.participants.some(Boolean)) return rmSync(path);
  const writer = new RecordingWriter(`${path}.part`, { ...about, trial });
  // The server's own samples are made from everyone's motion.
  for (const topic of recording.topics.filter((topic) => !topic.endsWith(`/${seat}`) && topic !== "/sample/0")) {
    for (const { timeMs, value } of readable(recording, topic))
      if (!isOf(value, seat)) writer.write(topic, timeMs, without(value, seat));
    writer.flush();
  }
  writer.close(recording.complete);
  renameSync(writer.path, path);
}

/**
 * Deletes a participant's answers, consent, views and motion, and keeps the others'. Their group cannot go on without
 * them, and is closed. If this is interrupted, it can be run again.
 */
export async function deleteParticipant(folder: Folder, participant: string): Promise<void> {
  const header = folder.headers.find(({ participants }) => participants.includes(participant));
  if (!header)
    throw new LagroomError(
      `There is no participant ${quote(participant)} in ${folder.dir}. Give a code such as g001-p2.`,
    );
  const path = folder.path(journalPath(header.id));
  const trials = trialsOf(new Journal(path).entries);
  // In reverse, a leftover copy goes before its recording is rewritten.
  for (const file of readdirSync(dirname(path)).sort().reverse()) {
    const trial = trials.find(({ id }) => file === `${id}.mcap`);
    if (trial?.participants.includes(participant)) await scrub(join(dirname(path), file), participant);
    // A crash can leave a half-written copy, or a recording whose trial never began.
    else if (!trial && /\.(mcap|part)$/.test(file)) rmSync(join(dirname(path), file));
  }

  // The journal is read again, since a running study may have added to it meanwhile.
  const { entries } = new Journal(path);
  const judge = judgeSeat(header.plan) - 1;
  const ids = (test: (trial: StoredTrial) => boolean): Set<string> => new Set(trials.filter(test).map(({ id }) => id));
  const alone = ids(({ participants }) => participants.every((other) => other === participant || other === null));
  const judged = ids(({ participants }) => participants[judge] === participant);
  const gone = [participant, ...entriesOf(entries, "deleted").map((entry) => entry.participant)];
  const lastOne = header.participants.every((other) => gone.includes(other));
  const kept = entries.flatMap((entry): Stamped<Entry>[] => {
    if (entry.type === "trial") return alone.has(entry.id) ? [] : [unseated(entry, participant)];
    if (entry.type === "verdict" && judged.has(entry.trialId)) return [];
    if (entry.type === "note" && (lastOne || new RegExp(`${participant}\\b`, "i").test(entry.text))) return [];
    return "participant" in entry && entry.participant === participant ? [] : [entry];
  });
  kept.push({ at: now(), type: "deleted", participant });
  if (closureOf(kept) !== "ended") kept.push({ at: now(), type: "closed", reason: "ended" });
  writeWhole(path, journalText(kept));
  // These were made from the data, so they hold the participant too.
  for (const file of readdirSync(folder.dir)) if (REPORT_FILES.test(file)) rmSync(folder.path(file));
}

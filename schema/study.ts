// What a study and a participant's page say to each other, over HTTP. Nothing here names a condition.
import type { DeviceCheck, DeviceInput } from "./device.ts";

/** Stands for the participant in the link with which the experimenter watches a group. */
export const WATCHER = "watcher";

export type Reply = number | boolean | string | null;

/** One thing to read or answer. */
export interface Prompt {
  id: string;
  title: string;
  text: string;
  /** One button each. */
  choices: { label: string; value: Reply }[];
  /** What the first and the last choice mean. */
  ends?: [string, string];
  /** A whole number or a text is wanted, besides any choices. */
  field?: { type: "number"; min: number; max: number } | { type: "text"; maxLength: number };
  /** Set on a questionnaire's items. Where it is true, `null` is an answer too. */
  optional?: boolean;
}

export type StudyStep =
  | { kind: "ask"; prompt: Prompt }
  /**
   * Seat 0 watches. Frames go to `upload`, and not through the room. While `held`, being ready starts nothing. `offline`
   * has the seats whose pages have stopped asking for their step, which no planned link can cause.
   */
  | { kind: "play"; roomId: string; seat: number; upload: string; held: boolean; offline: number[] }
  | { kind: "wait" | "done"; message: string };

export interface StudyStatus {
  participant: string;
  game: string;
  step: StudyStep;
  /** What the study has of this participant. After a withdrawal it is `deleting`, and then `deleted`. */
  data: "none" | "held" | "deleting" | "deleted";
  /** The devices of this participant's that have been checked. A page checks any other before it takes a seat. */
  checked: Pick<DeviceCheck, "browser" | "headset">[];
}

/** What a participant was shown since the last upload. */
export interface ViewUpload {
  /** Counts the page's uploads for this trial, so that one that is sent again is stored once. */
  sequence: number;
  frames: { nowMs: number }[];
  /** The room times at which the page lost focus or tracking. */
  blursMs: number[];
  /** The numbers of one's own acts that the server refused. */
  refused: number[];
  /** What the participant is playing with. */
  input?: DeviceInput | undefined;
  /** The page has shown the trial's end. */
  last: boolean;
}

/** The name under which a study defines its room. */
export const STUDY_ROOM = "lagroom-study";

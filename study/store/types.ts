// What a data folder holds. docs/formats.md describes the files.
import type { DeviceCheck, DeviceInput, FrameRate } from "../../schema/device.ts";
import type { AnswerValue, Questionnaire } from "../plan/questions.ts";
import type { Slot } from "../plan/schedule.ts";
import type { Level, Plan, Setting } from "../plan/schema.ts";

/** `group.json`, which is written once. */
export interface GroupHeader {
  format: "lagroom-group";
  version: 1;
  /** `g001` for number 1. */
  id: string;
  number: number;
  /** The groups that were added together with this one. */
  batch: { first: number; last: number };
  createdAt: string;
  packageVersion: string;
  /** Played by bots. */
  simulated: boolean;
  /** Pseudonyms, such as `g001-p2`. */
  participants: string[];
  plan: Plan;
  schedule: Slot[];
}

export type FlagKind =
  | "unfinished"
  | "stopped"
  | "left"
  | "reconnect"
  | "blur"
  | "silent"
  | "link-changed"
  | "views-missing"
  | "disk"
  | "tracking";

/** Something that disturbed a trial. */
export interface Flag {
  kind: FlagKind;
  seat?: number;
  /** Room time. */
  atMs?: number;
}

export interface DirectionDelay {
  /** What the profile asks for, without jitter, bursts and loss. */
  nominalMs: number;
  meanMs: number;
  maxMs: number;
  frames: number;
  held: number;
  lost: number;
}

/** The delay that one seat really had. */
export interface SeatDelay {
  seat: number;
  /** The mean round trip that the server measured, the real network included. */
  rttMs: number;
  /** The share of the trial in which its motion went by datagram. Trials of 0.1.0 lack it, and had only the WebSocket. */
  datagramShare?: number;
  /** What the impairment added. */
  up: DirectionDelay;
  down: DirectionDelay;
}

/** What one seat played a trial with, and how well that ran. */
export interface SeatDevice extends FrameRate {
  seat: number;
  input: DeviceInput;
  /** The gaps in its hands' tracking, and their total length. */
  gaps: number;
  gapMs: number;
  /** The name of its force-feedback device, if one was on. */
  forceDevice?: string;
  /** The share of its frames in which that device was on, and gave its force at full strength. */
  fullForceShare?: number;
  /** The mean share of the force that the device's safety limits let through. A frame in which it was off counts as 0. */
  meanForceStrength?: number;
}

export type Fields = Record<string, number | number[] | boolean>;

/** One attempt at one trial. */
export interface StoredTrial extends Pick<Slot, "trial" | "round" | "block"> {
  /** Such as `g001-t004-a1`. */
  id: string;
  group: string;
  /** From 1. A broken or repeated trial has more than one. */
  attempt: number;
  practice: boolean;
  game: string;
  /** The condition's name, or `practice`. */
  condition: string;
  factors: Record<string, Level>;
  /** With the netcode and scheme that were in force. */
  setting: Setting;
  /** In a plan whose order is `staircase`: which of its staircases, from 0, and the level that was presented. */
  staircase?: { index: number; level: number };
  /** By seat, from 0. A deleted participant is null. */
  participants: (string | null)[];
  seed: number;
  packageVersion: string;
  simulated: boolean;
  startedAt: string;
  /** A trial is stored as `broken` when it starts, and again as `finished` when it has run to its end. */
  status: "finished" | "broken";
  /** The players reached the game's goal. */
  completed: boolean;
  completionS: number;
  /** The game's own measures. An array is by seat, unless the game's page says otherwise. */
  fields: Fields;
  flags: Flag[];
  delays: SeatDelay[];
  /** Bots' trials lack it, and so do those of 0.1.0. */
  devices?: SeatDevice[];
  /** Its path in the data folder. */
  recording: string;
}

export interface Answer {
  participant: string;
  questionnaire: string;
  when: Questionnaire["when"];
  item: string;
  value: AnswerValue;
  /** The id of the trial that it followed, where `when` is `trial`. */
  trialId?: string;
  /** Where `when` is `round`. */
  round?: number;
}

/** A group that was `ended` early, or lost a participant, is closed for good. */
export type Closure = "finished" | "ended";

/** One line of `journal.jsonl`, without its time. */
export type Entry =
  | ({ type: "trial" } & StoredTrial)
  | ({ type: "answer" } & Answer)
  | { type: "consent"; participant: string; agreed: boolean }
  | { type: "device"; participant: string; check: DeviceCheck }
  | { type: "read"; participant: string; page: number }
  /** The answer that steers a `staircase` (noticed) or a `rising` order (can go on). */
  | { type: "verdict"; trialId: string; yes: boolean }
  /** `unskip` puts a skipped trial back in the schedule. */
  | { type: "skip"; trial: number }
  | { type: "unskip"; trial: number }
  /** `repeat` takes a finished attempt back, and `restore` makes it count again. */
  | { type: "repeat"; trialId: string }
  | { type: "restore"; trialId: string }
  /** `trial` is the one that was running or next. */
  | { type: "pause"; trial?: number }
  | { type: "resume"; trial?: number }
  | { type: "note"; text: string; trial?: number }
  /** The participant has asked for their data to be deleted. `deleted` replaces this once it has been. */
  | { type: "withdrawn"; participant: string }
  | { type: "deleted"; participant: string }
  | { type: "closed"; reason: Closure };

export type Stamped<T> = T & { at: string };

/** A trial as a reader gets it. */
export interface ReadTrial extends StoredTrial {
  /** It finished, is not practice, and was not played again. Analyses use these. */
  counts: boolean;
  /** In a `staircase`, whether the level was noticed. In a `rising` order, whether the players could go on. */
  verdict?: boolean;
}

export interface ReadGroup extends GroupHeader {
  /** In the order in which they were played. */
  trials: ReadTrial[];
  /** The trials that the experimenter skipped, and did not bring back. */
  skipped: Slot[];
  answers: Stamped<Answer>[];
  notes: Stamped<{ text: string; trial?: number }>[];
  closed: boolean;
  entries: Stamped<Entry>[];
}

export interface StudyData {
  dir: string;
  /** The newest group's. Each group has the plan as it was when the group was added. */
  plan: Plan;
  /** A folder holds either people's data or bots', never both. */
  simulated: boolean;
  groups: ReadGroup[];
  trials: ReadTrial[];
  answers: ReadGroup["answers"];
}

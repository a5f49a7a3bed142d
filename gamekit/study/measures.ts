// A study's data as an analysis sees it: measures, their points, and the axes that sort them.
import type { Netcode } from "../../schema/game.ts";

/** A value of a factor or an axis. */
export type Level = number | string | boolean;

/** What an analysis may read of a trial. */
export interface StudyTrial {
  id: string;
  group: string;
  condition: string;
  factors: Record<string, Level>;
  setting: { netcode?: Netcode; scheme?: string; preset?: string; rules?: Record<string, unknown> };
  /** Pseudonyms by seat, from 0. A deleted participant is null. */
  participants: (string | null)[];
  completed: boolean;
  completionS: number;
  fields: Record<string, number | number[] | boolean>;
  /** The one-way delay that each seat's link asked for, towards the server and from it. */
  delays: { seat: number; up: { nominalMs: number }; down: { nominalMs: number } }[];
  /** In a `staircase` order, whether the level was noticed. In a `rising` one, whether the players could go on. */
  verdict?: boolean;
}

/** One observation. */
export interface Point {
  /** The group or participant that it is of. */
  subject: string;
  trial: StudyTrial;
  /** 0 where it is of the whole group. */
  seat: number;
  value: number;
}

export interface Measure {
  label: string;
  /** What its subjects are. */
  unit: "group" | "participant";
  points: Point[];
  /** The ends of a rating scale, or of a share. */
  scale?: [number, number];
}

export interface Axis {
  label: string;
  /** A point without a level is left out. */
  of(point: Point): Level | undefined;
  /** The order of levels that are not numbers. Default: alphabetical. */
  order?: readonly Level[];
}

/** An item of a questionnaire, with what was answered. */
export interface StudyQuestion {
  when: "before" | "trial" | "round" | "after";
  item: { id: string; type: "likert" | "mos" | "yesno" | "choice" | "number" | "text"; construct?: string };
  answers: { participant: string; value: Level | null }[];
}

/** The trials that count, as measures. */
export interface StudyMeasures {
  /** Bots played the trials. They answer no questions. */
  readonly simulated: boolean;
  readonly questions: StudyQuestion[];
  /** One of the plan's factors. */
  factor(name: string): Axis;
  /** A trial field, `completionS` or `completed`. A field by seat is a measure of the participants. */
  field(name: string, label?: string): Measure;
  /** A number for each trial. Where there is none, the trial is left out. */
  measure(label: string, valueOf: (trial: StudyTrial) => unknown): Measure;
  /** The items of these types that were asked after each trial. */
  asked(...types: StudyQuestion["item"]["type"][]): StudyQuestion[];
  /** The answers to an item that was asked after each trial. */
  rating(question: StudyQuestion): Measure;
  /** The first opinion score that was asked after each trial. It has no points if there was none. */
  opinion(): Measure;
}

import { seatLinks } from "../plan/expand.ts";
import { presetNamed } from "../../impairment/presets.ts";
import type { Item, Questionnaire } from "../plan/questions.ts";
import type { Plan } from "../plan/schema.ts";
import type { Answer, ReadTrial, StudyData } from "../store/types.ts";
import { type Axis, distinct, grouped, type Measure, type Point } from "./points.ts";
import { fieldLabel } from "./words.ts";

/** An item of a questionnaire, with what was answered. */
export interface Question {
  questionnaire: string;
  when: Questionnaire["when"];
  item: Item;
  answers: Answer[];
}

export const fieldOf = (trial: ReadTrial, name: string): unknown =>
  name === "completionS" || name === "completed" ? trial[name] : trial.fields[name];

/** The delay that a condition asks for on the way from one seat, through the server, to another. */
export function delayMs({ delays }: ReadTrial, from: number, to: number): number {
  const of = (seat: number): ReadTrial["delays"][number] | undefined => delays.find((delay) => delay.seat === seat);
  return (of(from)?.up.nominalMs ?? 0) + (of(to)?.down.nominalMs ?? 0);
}

/** The highest loss rate that a condition asks for on any link. */
export function lossRate({ setting, participants }: ReadTrial): number {
  const rates = seatLinks(setting, participants.length).flatMap((given) => {
    const link = typeof given === "string" ? presetNamed(given).profile : given;
    return "steps" in link ? [] : [link, link.up, link.down].map((part) => part?.loss?.rate ?? 0);
  });
  return Math.max(0, ...rates);
}

/** The ends of an item's scale. Yes counts as 1. */
export function scaleOf(item: Item): [number, number] | undefined {
  if (item.type === "likert") return [1, item.points];
  if (item.type === "mos") return [1, item.grades.length];
  return item.type === "yesno" ? [0, 1] : undefined;
}

/** A study as measures and axes. */
export class Data {
  readonly plan: Plan;
  /** The names of the fields that have one value for the group, one for each seat, and one for each step. */
  readonly fields: { trial: string[]; seat: string[]; step: string[] };
  readonly factors: string[];
  /** Of every group's plan, since a plan may be changed between groups. Bots have none. */
  readonly questions: Question[];
  readonly condition: Axis;
  readonly #byId: Map<string, ReadTrial>;

  constructor(
    readonly study: StudyData,
    /** The trials to analyse. */
    readonly trials = study.trials.filter(({ counts }) => counts),
  ) {
    this.plan = study.plan;
    this.#byId = new Map(trials.map((trial) => [trial.id, trial]));
    const plans = study.groups.map(({ plan }) => plan).reverse();
    const conditions = plans.flatMap(({ conditions }) => conditions);
    this.factors = distinct(conditions.flatMap(({ factors }) => Object.keys(factors)));
    const order = distinct(conditions.map(({ name }) => name));
    this.condition = { label: "Condition", of: ({ trial }) => trial.condition, order };

    // A broken trial's fields may lack the seat that left.
    const finished = study.trials.filter(({ status }) => status === "finished");
    // A formula's guess at an opinion must not pass for one that bots gave.
    const names = distinct(finished.flatMap(({ fields }) => Object.keys(fields))).filter(
      (name) => !(study.simulated && name.endsWith("Mos")),
    );
    const always = (name: string, test: (value: unknown, seats: number) => boolean): boolean =>
      finished.every(({ fields, participants }) => !(name in fields) || test(fields[name], participants.length));
    const trial = names.filter((name) => always(name, (value) => !Array.isArray(value)));
    const seat = names.filter((name) => always(name, (value, seats) => Array.isArray(value) && value.length === seats));
    this.fields = { trial, seat, step: names.filter((name) => !trial.includes(name) && !seat.includes(name)) };

    const asked = (study.simulated ? [] : plans).flatMap(({ questionnaires }) =>
      questionnaires.flatMap(({ name, when, items }) => items.map((item) => ({ questionnaire: name, when, item }))),
    );
    this.questions = grouped(asked, ({ questionnaire, item }) => [questionnaire, item.id]).map(([newest]) => ({
      ...newest!,
      answers: study.answers.filter((it) => it.questionnaire === newest!.questionnaire && it.item === newest!.item.id),
    }));
  }

  factor(name: string): Axis {
    const order = distinct(this.plan.conditions.flatMap(({ factors }) => factors[name] ?? []));
    return { label: name, of: ({ trial }) => trial.factors[name], order };
  }

  /** A number for each trial. Where there is none, the trial is left out. */
  measure(label: string, valueOf: (trial: ReadTrial) => unknown): Measure {
    const points = this.trials.flatMap((trial) => point(trial.group, trial, 0, valueOf(trial)));
    return { label, unit: "group", points };
  }

  /** A field by seat is a measure of the participants. */
  field(name: string, label = fieldLabel(name)): Measure {
    const scale: Measure["scale"] = name === "shares" || name === "completed" ? [0, 1] : undefined;
    if (!this.fields.seat.includes(name)) return { ...this.measure(label, (trial) => fieldOf(trial, name)), scale };
    const points = this.trials.flatMap((trial) =>
      trial.participants.flatMap((who, i) => point(who, trial, i + 1, (trial.fields[name] as number[])?.[i])),
    );
    return { label, unit: "participant", points, scale };
  }

  /** The answers to an item that was asked after each trial. */
  rating({ item, answers }: Question): Measure {
    const points = answers.flatMap(({ participant, trialId = "", value }) => {
      const trial = this.#byId.get(trialId);
      return trial ? point(participant, trial, trial.participants.indexOf(participant) + 1, value) : [];
    });
    const label = { mos: `${item.id} (MOS)`, yesno: `${item.id} (share of yes)` }[item.type as string] ?? item.id;
    return { label, unit: "participant", points, scale: scaleOf(item) };
  }

  /** The items of these types that were asked after each trial. */
  asked(...types: Item["type"][]): Question[] {
    return this.questions.filter(({ when, item }) => when === "trial" && types.includes(item.type));
  }

  /** The first opinion score that was asked after each trial. It has no points if there was none. */
  opinion(): Measure {
    const [question] = this.asked("mos");
    return question ? this.rating(question) : { label: "MOS", unit: "participant", points: [] };
  }
}

function point(subject: string | null, trial: ReadTrial, seat: number, value: unknown): Point[] {
  const known = typeof value === "boolean" || Number.isFinite(value);
  return subject !== null && known ? [{ subject, trial, seat, value: Number(value) }] : [];
}

import type { FieldInfo, GameStudy } from "../../gamekit/study/definition.ts";
import type { StudyMeasures, StudyTrial } from "../../gamekit/study/measures.ts";
import type { Game } from "../../gamekit/game.ts";
import { GAMES } from "../../rooms/index.ts";
import { seatLinks } from "../plan/expand.ts";
import { presetNamed } from "../../impairment/presets.ts";
import type { Item, Questionnaire } from "../plan/questions.ts";
import type { Plan } from "../plan/schema.ts";
import type { Answer, ReadTrial, StudyData } from "../store/types.ts";
import { type Axis, distinct, grouped, type Measure, type Point } from "./points.ts";

/** The fields that every trial has. */
const COMMON_FIELDS: Record<string, FieldInfo> = {
  completionS: {
    label: "Completion time (s)",
    meaning: "Seconds to the goal, or to the trial's end where it was not reached",
  },
  completed: { label: "Share of trials completed", meaning: "The players reached the game's goal", scale: [0, 1] },
};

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
export function delayMs({ delays }: StudyTrial, from: number, to: number): number {
  const of = (seat: number): StudyTrial["delays"][number] | undefined => delays.find((delay) => delay.seat === seat);
  return (of(from)?.up.nominalMs ?? 0) + (of(to)?.down.nominalMs ?? 0);
}

/** The highest loss rate that a condition asks for on any link. */
export function lossRate({ setting, participants }: StudyTrial): number {
  const rates = seatLinks(setting, participants.length).flatMap((given) => {
    const link = typeof given === "string" ? presetNamed(given).profile : given;
    return "steps" in link ? [] : [link, link.up, link.down].map((part) => part?.loss?.rate ?? 0);
  });
  return Math.max(0, ...rates);
}

/** The item that was answered, if the plan has it. */
export function itemOf({ questionnaires }: Plan, answer: Answer): Item | undefined {
  return questionnaires.find(({ name }) => name === answer.questionnaire)?.items.find(({ id }) => id === answer.item);
}

/** The ends of an item's scale. Yes counts as 1. */
export function scaleOf(item: Item): [number, number] | undefined {
  if (item.type === "likert") return [1, item.points];
  if (item.type === "mos") return [1, item.grades.length];
  return item.type === "yesno" ? [0, 1] : undefined;
}

/** A study as measures and axes. */
export class Data implements StudyMeasures {
  readonly plan: Plan;
  readonly simulated: boolean;
  /** What the game says of itself. It is empty if the game is not among `games`. */
  readonly game: GameStudy;
  /** The names of the fields that have one value for the group, one for each seat, and one for each step. */
  readonly fields: { trial: string[]; seat: string[]; step: string[] };
  readonly factors: string[];
  /** Of every group's plan, since a plan may be changed between groups. Bots have none. */
  readonly questions: Question[];
  readonly condition: Axis;
  readonly #byId: Map<string, ReadTrial>;

  constructor(
    readonly study: StudyData,
    readonly games: readonly Game[] = GAMES,
    /** The trials to analyse. */
    readonly trials = study.trials.filter(({ counts }) => counts),
  ) {
    this.plan = study.plan;
    this.simulated = study.simulated;
    this.game = games.findLast(({ name }) => name === study.plan.game)?.study ?? {};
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

  about(field: string): FieldInfo {
    const known = { ...this.game.fields, ...COMMON_FIELDS };
    return Object.hasOwn(known, field)
      ? known[field]!
      : { label: field, meaning: "A measure of the game: see its page" };
  }

  factor(name: string): Axis {
    const order = distinct(this.plan.conditions.flatMap(({ factors }) => factors[name] ?? []));
    return { label: name, of: ({ trial }) => trial.factors[name], order };
  }

  measure(label: string, valueOf: (trial: ReadTrial) => unknown): Measure {
    const points = this.trials.flatMap((trial) => point(trial.group, trial, 0, valueOf(trial)));
    return { label, unit: "group", points };
  }

  field(name: string, label = this.about(name).label): Measure {
    const { scale } = this.about(name);
    if (!this.fields.seat.includes(name)) return { ...this.measure(label, (trial) => fieldOf(trial, name)), scale };
    const points = this.trials.flatMap((trial) =>
      trial.participants.flatMap((who, i) => point(who, trial, i + 1, (trial.fields[name] as number[])?.[i])),
    );
    return { label, unit: "participant", points, scale };
  }

  rating({ item, answers }: Question): Measure {
    const points = answers.flatMap(({ participant, trialId = "", value }) => {
      const trial = this.#byId.get(trialId);
      return trial ? point(participant, trial, trial.participants.indexOf(participant) + 1, value) : [];
    });
    const label = { mos: `${item.id} (MOS)`, yesno: `${item.id} (share of yes)` }[item.type as string] ?? item.id;
    return { label, unit: "participant", points, scale: scaleOf(item) };
  }

  asked(...types: Item["type"][]): Question[] {
    return this.questions.filter(({ when, item }) => when === "trial" && types.includes(item.type));
  }

  opinion(): Measure {
    const [question] = this.asked("mos");
    return question ? this.rating(question) : { label: "MOS", unit: "participant", points: [] };
  }
}

function point(subject: string | null, trial: ReadTrial, seat: number, value: unknown): Point[] {
  const known = typeof value === "boolean" || Number.isFinite(value);
  return subject !== null && known ? [{ subject, trial, seat, value: Number(value) }] : [];
}

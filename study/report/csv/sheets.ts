// The tidy tables: one row for each trial, each seat in a trial, each step of one, and each answer.
import { trialId } from "../../store/layout.ts";
import type { Answer, DirectionDelay, ReadGroup, ReadTrial, SeatDelay } from "../../store/types.ts";
import { type Data, fieldOf, itemOf, type Question } from "../data.ts";
import { type Column, type Sheet, sheet, type Value } from "./columns.ts";
import { SEAT_DEVICE } from "./devices.ts";

/** A row of any table. An answer that followed no trial has none. */
type OfTrial = { trial?: ReadTrial | SkippedTrial };
/** A trial that was skipped has only what the schedule says of it. */
type SkippedTrial = Partial<Omit<ReadTrial, "status">> &
  Pick<ReadTrial, "trial" | "factors" | "setting"> & { status: "skipped" };
type OfSeat = { trial: ReadTrial; seat: number };
/** An answer has no item if its group's plan lacks it, as after a hand edit of the data. */
type OfAnswer = { trial?: ReadTrial } & Partial<Pick<Question, "item">> & {
    answer: Answer & { at: string };
    group: string;
  };

const ofTrial = (name: keyof ReadTrial, meaning: string): Column<OfTrial> => [
  name,
  meaning,
  ({ trial }) => trial?.[name] as Value,
];
const ofField = (data: Data, name: string): Column<OfTrial> => [
  name,
  data.about(name).meaning,
  ({ trial }) => (trial?.status === "finished" ? (fieldOf(trial, name) as Value) : undefined),
];

const TRIAL_ID: Column<OfTrial> = ["trialId", "One attempt at a trial. It joins the tables", ({ trial }) => trial?.id];
const CONDITION = ofTrial("condition", "The condition's name in the plan, or practice");
const COUNTS = ofTrial("counts", "The attempt finished, is not practice, and was not repeated. The report uses these");
const SIMULATED = ofTrial("simulated", "Played by bots");
const GROUP = "The group of participants";
const PARTICIPANT = "The participant's pseudonym. Empty once deleted";

/** Puts the plan's factors between the columns, under another name where theirs is taken. */
function withFactors<Row extends OfTrial>(data: Data, before: Column<Row>[], after: Column<Row>[]): Column<Row>[] {
  const taken = new Set([...before, ...after].map(([name]) => name));
  const factors = data.factors.map((name): Column<Row> => [
    taken.has(name) ? `factor.${name}` : name,
    "A factor of the plan",
    ({ trial }) => trial?.factors[name],
  ]);
  return [...before, ...factors, ...after];
}

/** A group's attempts in the order of play, with each skipped trial before the first attempt that follows it. */
function withSkipped({ id: group, plan, simulated, trials, skipped }: ReadGroup): (ReadTrial | SkippedTrial)[] {
  const rows: (ReadTrial | SkippedTrial)[] = [...trials];
  for (const { trial, round, block, condition: index } of skipped) {
    const condition = plan.conditions[index ?? -1];
    const next = rows.findIndex((row) => row.trial > trial);
    rows.splice(next < 0 ? rows.length : next, 0, {
      ...{ id: trialId(group, trial, 0), group, trial, attempt: 0, round, block, practice: !condition },
      ...{ status: "skipped", counts: false, simulated, game: plan.game, condition: condition?.name ?? "practice" },
      ...{ factors: condition?.factors ?? {}, setting: condition?.setting ?? plan.practice.setting },
    });
  }
  return rows;
}

export function trialsSheet(data: Data): Sheet {
  const { plan, study, fields } = data;
  const setting = (name: "netcode" | "scheme" | "preset", meaning: string): Column<OfTrial> =>
    // A plan that compares these has them as factors already.
    [data.factors.includes(name) ? `setting.${name}` : name, meaning, ({ trial }) => trial?.setting[name]];
  const steering: Column<OfTrial>[] = [
    [
      "staircase",
      "Which of the interleaved staircases, from 1",
      ({ trial }) => trial?.staircase && trial.staircase.index + 1,
    ],
    ["level", `The staircase's level: ${plan.staircase?.field}`, ({ trial }) => trial?.staircase?.level],
  ];
  const columns = withFactors<OfTrial>(
    data,
    [
      ...[TRIAL_ID, ofTrial("group", GROUP), ofTrial("trial", "Its place in the group's order, from 1")],
      ofTrial("attempt", "From 1. A broken or repeated trial has several. 0 where the trial was skipped"),
      ofTrial("round", "One seating of the group. 0 in practice"),
      ofTrial("block", "One pass through the conditions. 0 in practice"),
      ...[ofTrial("practice", "A practice trial"), ofTrial("status", "finished, broken or skipped"), COUNTS, SIMULATED],
      ...[ofTrial("game", "The game"), CONDITION],
    ],
    [
      setting("netcode", "reference is the paper's, and adaptive is Lagroom's"),
      setting("scheme", "The sync scheme in force"),
      setting("preset", "The preset of links, if one was used"),
      ...(study.trials.some(({ staircase }) => staircase) ? steering : []),
      ...(study.trials.some((trial) => "verdict" in trial)
        ? [ofTrial("verdict", "In a staircase, the level was noticed. In a rising order, the player could go on")]
        : []),
      ...["completed", "completionS", ...fields.trial].map((name) => ofField(data, name)),
      [
        "flags",
        "What disturbed it, such as blur:2 for seat 2, with spaces between",
        ({ trial }) => trial?.flags?.map(({ kind, seat }) => (seat ? `${kind}:${seat}` : kind)).join(" "),
      ],
      ofTrial("seed", "The seed of the game's and the links' chance events"),
      ofTrial("startedAt", "When, in UTC"),
      ofTrial("packageVersion", "The version of Lagroom"),
      ofTrial("recording", "Its recording, in the data folder"),
    ],
  );
  return sheet(
    study.groups.flatMap(withSkipped).map((trial) => ({ trial })),
    columns,
  );
}

const DELAYS: [keyof DirectionDelay, string][] = [
  ["nominalMs", "The delay that the link's profile asked for as the trial began"],
  ["meanMs", "The mean delay that was really added, over the whole trial"],
  ["maxMs", "The longest delay that was added"],
  ["frames", "Frames sent"],
  ["held", "Frames that a burst held"],
  ["lost", "Frames that met loss"],
];

export function seatsSheet(data: Data): Sheet {
  const delay = ({ trial, seat }: OfSeat): SeatDelay | undefined => trial.delays.find((it) => it.seat === seat);
  const delays = (["up", "down"] as const).flatMap((way) =>
    DELAYS.map(([key, meaning]): Column<OfSeat> => [
      way + key[0]!.toUpperCase() + key.slice(1),
      `${meaning}, ${way === "up" ? "towards" : "from"} the server`,
      (row) => delay(row)?.[way][key],
    ]),
  );
  const fields = data.fields.seat.map((name): Column<OfSeat> => [
    name,
    data.about(name).meaning,
    ({ trial, seat }) => (trial.status === "finished" ? (trial.fields[name] as number[])?.[seat - 1] : undefined),
  ]);
  const columns = withFactors<OfSeat>(
    data,
    [
      ...[TRIAL_ID, ofTrial("group", GROUP)],
      ["seat", "From 1", ({ seat }) => seat],
      ["participant", PARTICIPANT, ({ trial, seat }) => trial.participants[seat - 1]],
      ...[COUNTS, SIMULATED, CONDITION],
    ],
    [
      ...fields,
      ["rttMs", "The mean round trip, the real network included", (row) => delay(row)?.rttMs],
      ...delays,
      [
        "datagramShare",
        "The share of the trial in which motion went by datagram, and not by WebSocket",
        (row) => delay(row) && (delay(row)!.datagramShare ?? 0),
      ],
      ...SEAT_DEVICE.map(([key, meaning]): Column<OfSeat> => [
        key,
        meaning,
        ({ trial, seat }) => trial.devices?.find((it) => it.seat === seat)?.[key],
      ]),
    ],
  );
  return sheet(
    data.study.trials.flatMap((trial) => trial.participants.map((_, i) => ({ trial, seat: i + 1 }))),
    columns,
  );
}

export function stepsSheet(data: Data): Sheet {
  const { study, fields } = data;
  const series = (trial: ReadTrial, name: string): Value[] => [trial.fields[name] ?? []].flat();
  const rows = study.trials.flatMap((trial) => {
    const length = Math.max(0, ...fields.step.map((name) => series(trial, name).length));
    const columns = fields.step.map((name) => series(trial, name));
    return Array.from({ length }, (_, i) => ({ trial, step: i + 1, values: columns.map((column) => column[i]) }));
  });
  return sheet(rows, [
    ...[TRIAL_ID, COUNTS, SIMULATED, CONDITION],
    ["step", "From 1", ({ step }) => step],
    ...fields.step.map((name, i): Column<{ values: Value[] }> => [
      name,
      data.about(name).meaning,
      ({ values }) => values[i],
    ]),
  ]);
}

function answerText({ item, answer: { value } }: OfAnswer): Value {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return item?.type === "mos" ? item.grades[value - 1] : undefined;
  return value;
}

export function answersSheet(data: Data): Sheet {
  const rows = (data.study.simulated ? [] : data.study.groups).flatMap(({ id, plan, trials, answers }) =>
    answers.map((answer): OfAnswer => ({
      group: id,
      answer,
      item: itemOf(plan, answer),
      trial: trials.find(({ id }) => id === answer.trialId),
    })),
  );
  const columns = withFactors<OfAnswer>(
    data,
    [
      ["group", GROUP, ({ group }) => group],
      ["participant", PARTICIPANT, ({ answer }) => answer.participant],
      ["questionnaire", "Its name in the plan", ({ answer }) => answer.questionnaire],
      ["when", "before, trial, round or after", ({ answer }) => answer.when],
      ["round", "The seating that it followed", ({ answer, trial }) => answer.round ?? trial?.round],
      TRIAL_ID,
      [
        "seat",
        "Their seat in that trial",
        ({ answer, trial }) => trial && trial.participants.indexOf(answer.participant) + 1,
      ],
      ...[COUNTS, CONDITION],
    ],
    [
      ["item", "Its id in the plan. Each item's wording is listed below", ({ answer }) => answer.item],
      ["type", "likert, mos, yesno, choice, number or text", ({ item }) => item?.type],
      ["construct", "What it measures, together with other items", ({ item }) => item?.construct],
      [
        "value",
        "The answer as a number: scales count from 1, yes is 1 and no is 0",
        ({ answer: { value } }) => (typeof value === "string" || value === null ? undefined : Number(value)),
      ],
      ["text", "The answer in words. With no value either, the item was passed by", answerText],
      ["answeredAt", "When, in UTC", ({ answer }) => answer.at],
    ],
  );
  return sheet(rows, columns);
}

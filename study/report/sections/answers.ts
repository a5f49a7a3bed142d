import { isRating } from "../../plan/questions.ts";
import { type Content, html } from "../../plot.ts";
import { meanInterval } from "../../stats/index.ts";
import { folded, wordsTable } from "../blocks.ts";
import { type Data, type Question, scaleOf } from "../data.ts";
import { COLOURS, figures, radarPlot } from "../figures.ts";
import { grouped, levelsOf } from "../points.ts";
import { num, range } from "../words.ts";
import { analysis } from "./measures.ts";

/** Counts for choices, and a mean for numbers. */
function spread({ item, answers }: Question): string {
  const given = answers.filter(({ value }) => value !== null);
  const tally = (label: string, value: unknown): string =>
    `${label}: ${given.filter((it) => it.value === value).length}`;
  if (given.length === 0) return "Not answered";
  if (item.type === "choice") return item.choices.map((choice) => tally(choice, choice)).join("; ");
  if (item.type === "yesno") return `${tally("Yes", true)}; ${tally("No", false)}`;
  if (item.type === "text") return "See below";
  const values = grouped(given, ({ participant }) => participant).map(
    (own) => own.reduce((sum, { value }) => sum + Number(value), 0) / own.length,
  );
  const scale = scaleOf(item) ? ` on a scale of ${range(scaleOf(item)!)}` : "";
  if (values.length < 2) return `${num(values[0]!)}${scale}, from one participant`;
  const { mean, sd, ci95 } = meanInterval(values);
  return `Mean ${num(mean)}${scale}; SD ${num(sd)}; 95% interval ${range(ci95)}`;
}

function questionnaire(data: Data, all: Question[]): Content {
  const { questionnaire: name, when } = all[0]!;
  const conditions = new Map(data.trials.map(({ id, condition }) => [id, condition]));
  const questions = all.map((it) => ({
    ...it,
    answers: it.answers.filter(({ trialId }) => !trialId || conditions.has(trialId)),
  }));
  const rated = questions.filter(({ item }) => when === "trial" && isRating(item));
  const ratings = rated.map((question) => data.rating(question));
  const radars = grouped(ratings, ({ scale }) => scale ?? null)
    .filter(([first]) => levelsOf(first!, data.condition).length <= COLOURS.length)
    .map((items) => radarPlot(items, data.condition));
  const texts = questions.flatMap(({ item, answers }) =>
    answers.flatMap(({ participant, trialId = "", value }) =>
      item.type === "text" && value ? [[participant, conditions.get(trialId), item.id, String(value)]] : [],
    ),
  );
  const rows = questions.map((it) => [
    it.item.id,
    it.item.text,
    it.answers.filter(({ value }) => value !== null).length,
    spread(it),
  ]);
  const occasion = {
    before: "before the trials",
    trial: "after each trial",
    round: "after each round",
    after: "at the end",
  };
  return [
    html`<h3>${name}, asked ${occasion[when]}</h3>`,
    wordsTable(["Item", "Wording", "n", "Over all answers"], rows),
    radars.some(Boolean) && figures(radars),
    ratings.length > 0 && analysis(data, ratings),
    texts.length > 0 &&
      folded("What participants wrote", wordsTable(["Participant", "Condition", "Item", "Text"], texts)),
  ];
}

export function answersSection(data: Data): Content {
  if (data.study.simulated)
    return (
      data.plan.questionnaires.length > 0 && html`<p>Bots answer no questionnaires, so there are no opinion scores.</p>`
    );
  return (
    data.questions.length > 0 &&
    grouped(data.questions, (it) => it.questionnaire).map((own) => questionnaire(data, own))
  );
}

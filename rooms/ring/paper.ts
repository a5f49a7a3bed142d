import type {
  Axis,
  Measure,
  Point,
  StudyMeasures,
  StudyQuestion,
  PaperResults,
  ReportTools,
} from "../../api/server.ts";

const lossAxes = ({ lossRate }: ReportTools): Record<"loss" | "percent", Axis> => ({
  loss: { label: "Loss rate", of: ({ trial }) => lossRate(trial) },
  percent: { label: "Loss rate", of: ({ trial }) => Math.round(lossRate(trial) * 1000) / 10 },
});
const DELAY: Axis = {
  label: "Delay (ms)",
  of: ({ trial }) => Math.max(0, ...trial.delays.map(({ up }) => up.nominalMs)),
};
/** Tables 1 and 2: the mean count of positive answers at each loss rate, and the change in deviance for loss. */
const LOSSES = [0, 0.1, 0.2, 0.3];
const POSITIVE = new Map([
  ["ease", { means: [2.2, 2.1, 1.8, 1.6], chi2: 18.6 }],
  ["copresence", { means: [4.5, 4.0, 3.1, 3.1], chi2: 36.7 }],
  ["involvement", { means: [1.8, 1.5, 1.0, 1.1], chi2: 20.7 }],
]);
/** Four of the five items on the ability to focus. */
const GOOD_SHARE = 0.8;

/** What each participant said of themselves once. Yes/no items that share a construct are one trait. */
function traitsOf(data: StudyMeasures, { grouped }: ReportTools): Axis[] {
  const once = data.questions.filter(({ when, item }) => /before|after/.test(when) && /yesno|choice/.test(item.type));
  const nameOf = ({ item }: StudyQuestion): string => (item.type === "yesno" && item.construct) || item.id;
  return grouped(once, nameOf).map((questions) => {
    const people = grouped(
      questions.flatMap(({ answers }) => answers),
      ({ participant }) => participant,
    ).map((own) => {
      const good = own.filter(({ value }) => value === true).length >= GOOD_SHARE * questions.length;
      const level = questions.length === 1 ? own[0]!.value : own.length === questions.length ? good : null;
      return [own[0]!.participant, level ?? undefined] as const;
    });
    const levels = new Map(people);
    return { label: nameOf(questions[0]!), of: ({ subject }) => levels.get(subject) };
  });
}

/** For each construct: how many of its items got one of the top two grades, from each participant after each trial. */
function positives(
  data: StudyMeasures,
  { grouped }: ReportTools,
): { construct: string; measure: Measure; totalOf(point: Point): number }[] {
  const items = data.asked("likert").filter(({ item }) => item.construct);
  return grouped(items, ({ item }) => item.construct).map((questions) => {
    const answers = questions
      .map((question) => data.rating(question))
      .flatMap(({ points, scale }) => points.map((point) => ({ ...point, value: +(point.value >= scale![1] - 1) })));
    const totals = new Map<Point, number>();
    for (const own of grouped(answers, ({ subject, trial }) => [subject, trial.id]))
      totals.set({ ...own[0]!, value: own.filter(({ value }) => value).length }, own.length);
    const construct = questions[0]!.item.construct!;
    const label = `Positive answers on ${construct}`;
    return {
      construct,
      measure: { label, unit: "participant", points: [...totals.keys()], scale: [0, questions.length] },
      totalOf: (point) => totals.get(point)!,
    };
  });
}

function opinions(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { levelsOf, logisticOf, meansPlot, meansText, compareOpinion } = tools;
  const { loss, percent } = lossAxes(tools);
  const constructs = positives(data, tools);
  if (constructs.length === 0)
    return {
      comparisons: [compareOpinion(undefined, "Loss and opinion", "Positive answers fell with loss.", () => [""])],
      figures: [],
    };
  const comparisons = constructs.map(({ construct, measure, totalOf }) => {
    const found = POSITIVE.get(construct);
    const means = found?.means.map((mean, i) => `${i * 10}% loss: ${mean.toFixed(1)}`).join("; ");
    const paper = found ? `${means}.\nLoss rate: χ²(3) = ${found.chi2}.` : "It did not ask this.";
    return compareOpinion(measure, measure.label, paper, () => {
      const traits = traitsOf(data, tools).filter((trait) => levelsOf(measure, trait).length > 1);
      const withTraits = traits.length > 0 ? [logisticOf(measure, totalOf, [loss, ...traits])] : [];
      return [meansText(measure, percent, "% loss"), logisticOf(measure, totalOf, [loss]), ...withTraits];
    });
  });
  const figures = constructs.map(({ construct, measure }) => {
    const means = POSITIVE.get(construct)?.means;
    return meansPlot(measure, loss, { paper: means && ((rate) => means[LOSSES.indexOf(rate)]) });
  });
  return { comparisons, figures };
}

export function ring(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { cellsOf, anovaOf, contrastsOf, regressionOf, meansPlot, num, meansText, compare } = tools;
  const { loss, percent } = lossAxes(tools);
  const time = data.field("completionS");
  const at = (rate: number): number | undefined => cellsOf(time, [loss]).find(({ levels }) => levels[0] === rate)?.mean;
  const [clean, worst] = [at(0), at(0.3)];
  const asked = opinions(data, tools);
  return {
    comparisons: [
      compare("Completion time (s)", "20.11 + 83.40 × loss rate; r² = 0.82.", "", regressionOf(time, loss)),
      compare(
        "At 30% loss",
        "2.24 times as long as without loss.",
        clean && worst ? `${num(worst / clean)} times as long.` : "",
      ),
      compare(
        "Loss and time (s)",
        "F(3, 36) = 57.20, p < 0.001.",
        meansText(time, percent, "% loss"),
        anovaOf(time, loss),
        contrastsOf(time, loss),
      ),
      ...asked.comparisons,
    ],
    figures: [
      meansPlot(time, loss, { paper: (rate) => 20.11 + 83.4 * rate }),
      meansPlot(data.field("forceJumpN"), loss),
      ...asked.figures,
    ],
  };
}

export function ringDelay(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { anovaOf, contrastsOf, meansPlot, meansText, compare } = tools;
  const { loss } = lossAxes(tools);
  const time = data.field("completionS");
  const completed = data.field("completed");
  return {
    comparisons: [
      compare(
        "Delay and time (s)",
        "Delay mattered little up to 100 ms.",
        meansText(time, DELAY, " ms"),
        anovaOf(time, DELAY, loss),
        contrastsOf(time, DELAY, "first"),
      ),
      compare("Share completed", "Beyond 200 ms, pairs could hardly finish.", meansText(completed, DELAY, " ms")),
    ],
    figures: [time, completed].map((measure) => meansPlot(measure, DELAY, { series: loss })),
  };
}

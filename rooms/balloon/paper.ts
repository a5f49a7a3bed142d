import type { Axis, Level, Measure, StudyMeasures, StudyTrial, PaperResults, ReportTools } from "../../api/server.ts";

/** An intercept, and the fall for each ms of lag. */
type Fits = Record<string, [number, number]>;

const BURSTS: Fits = { standard: [12.26, 0.015], small: [10.169, 0.018], hard: [7.978, 0.011], soft: [17.598, 0.019] };
const OPERABILITY: Fits = {
  standard: [4.812, 0.007],
  small: [4.526, 0.007],
  hard: [4.708, 0.007],
  soft: [4.857, 0.007],
};
const ACCEPTABLE = { value: 3.5, label: "3.5, which is acceptable" };

const KIND: Axis = {
  label: "Kind",
  of: ({ trial }) => String(trial.setting.rules?.kind ?? "standard"),
  order: Object.keys(BURSTS),
};

const line = (fits: Fits) => (lagMs: number, kind?: Level) => {
  const [intercept, fall] = fits[String(kind)]!;
  return intercept - fall * lagMs;
};
const lineText = (fits: Fits, kind: Level): string => `${fits[String(kind)]!.join(" − ")} × lag.`;
const ofKind = ({ where }: ReportTools, measure: Measure, kind: Level): Measure =>
  where(measure, (point) => KIND.of(point) === kind, `${measure.label} with ${kind} balloons`);

/** How far along an axis the mean opinion stays acceptable. */
function acceptable({ cellsOf }: ReportTools, mos: Measure, axis: Axis): [string] {
  const cells = cellsOf(mos, [axis]);
  const first = cells.findIndex(({ mean }) => mean < ACCEPTABLE.value);
  if (first === 0) return [`Below 3.5 even at ${cells[0]!.levels[0]} ms.`];
  return [
    `3.5 or more up to ${cells.at(first < 0 ? -1 : first - 1)!.levels[0]} ms${first < 0 ? ", the most that was tried" : ""}.`,
  ];
}

export function balloon(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { delayMs, levelsOf, regressionOf, meansPlot, compare, compareOpinion } = tools;
  const lag: Axis = { label: "Lag (ms)", of: ({ trial }) => delayMs(trial, 1, 1) };
  const bursts = data.field("scores", "Bursts");
  const mos = data.opinion();
  const kinds = levelsOf(bursts, KIND);
  return {
    comparisons: [
      ...kinds.map((kind) =>
        compare(`Bursts, ${kind}`, lineText(BURSTS, kind), "", regressionOf(ofKind(tools, bursts, kind), lag)),
      ),
      ...kinds.map((kind) =>
        compareOpinion(ofKind(tools, mos, kind), `Operability, ${kind}`, lineText(OPERABILITY, kind), (own) => [
          "",
          regressionOf(own, lag),
        ]),
      ),
      compareOpinion(mos, "Acceptable lag", "Up to about 150 ms.", () => acceptable(tools, mos, lag)),
    ],
    figures: [
      meansPlot(bursts, lag, { series: KIND, paper: line(BURSTS) }),
      meansPlot(mos, lag, { series: KIND, paper: line(OPERABILITY) }),
    ],
  };
}

const leadOf = ({ fields }: StudyTrial): number | undefined => {
  const [first, second] = (fields.scores ?? []) as number[];
  return second === undefined ? undefined : first! - second;
};
const MARGIN: Axis = {
  label: "|burst difference|",
  of: ({ trial }) => (leadOf(trial) === undefined ? undefined : Math.abs(leadOf(trial)!)),
};

export function balloonFairness(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { delayMs, levelsOf, anovaOf, regressionOf, meansPlot, scatterPlot, compare, compareOpinion } = tools;
  const difference: Axis = {
    label: "P1's extra lag (ms)",
    of: ({ trial }) => delayMs(trial, 1, 2) - delayMs(trial, 2, 1),
  };
  const secondLag: Axis = { label: "P2's lag (ms)", of: ({ trial }) => delayMs(trial, 2, 1) };
  const gap: Axis = { label: "|lag difference|", of: (point) => Math.abs(difference.of(point) as number) };
  const lead = data.measure("P1's lead in bursts", leadOf);
  const mos = data.opinion();
  const kinds = levelsOf(lead, KIND);
  const fair = (differenceMs: number): number => 3.976 - 0.006 * Math.abs(differenceMs);
  return {
    comparisons: [
      compare(
        "P1's lead in bursts",
        "The player with more lag bursts fewer.",
        "",
        regressionOf(lead, difference),
        anovaOf(lead, difference),
      ),
      compareOpinion(mos, "Fairness by lag", "3.976 − 0.006 × |lag difference|.", () => ["", regressionOf(mos, gap)]),
      compareOpinion(mos, "Fairness by bursts", "4.019 − 0.233 × |burst difference|.", () => [
        "",
        regressionOf(mos, MARGIN),
      ]),
      compareOpinion(mos, "Acceptable difference", "Up to about 75 ms.", () => acceptable(tools, mos, gap)),
    ],
    figures: [
      ...kinds.map((kind) =>
        meansPlot(ofKind(tools, lead, kind), difference, { series: secondLag, mark: { value: 0, label: "a draw" } }),
      ),
      ...kinds.map((kind) => meansPlot(ofKind(tools, mos, kind), difference, { series: secondLag, mark: ACCEPTABLE })),
      meansPlot(mos, gap, { paper: fair }),
      scatterPlot(mos, MARGIN, (margin) => 4.019 - 0.233 * margin),
    ],
  };
}

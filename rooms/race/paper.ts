import type { Axis, StudyMeasures, PaperResults, ReportTools } from "../../api/server.ts";

const DRIVER: Axis = { label: "Group", of: ({ trial }) => trial.group };
/** The delays on which the paper passes judgement. */
const JUDGED_MS = [0, 50, 100, 200, 500];
/** With more drivers than this, their colours could not be told apart. */
const MOST_DRIVERS = 8;

export function race(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { delayMs, where, levelsOf, contrastsOf, regressionOf, meansPlot, some, meansText, compare, compareOpinion } =
    tools;
  const delay: Axis = { label: "Delay (ms)", of: ({ trial }) => delayMs(trial, 1, trial.participants.length) };
  const judged: Axis = { ...delay, of: (point) => JUDGED_MS.find((ms) => ms === delay.of(point)) };
  const [lap, best, departures] = [data.field("meanLapS"), data.field("bestLapS"), data.field("departuresPerLap")];
  const [impression] = data.asked("likert", "mos").map((question) => data.rating(question));
  const verdicts = data.measure("Verdict", ({ verdict }) => verdict);
  const gaveUp = where(verdicts, ({ value }) => value === 0).points.map((point) => delay.of(point) as number);
  const limits =
    gaveUp.length > 0 ? `Gave up at ${some(gaveUp.sort((a, b) => a - b).map(String), 20)} ms.` : "Nobody gave up.";
  return {
    comparisons: [
      compare(
        "Mean lap (s)",
        "50 ms is harmless. Above that, laps get much slower.",
        meansText(lap, judged, " ms"),
        contrastsOf(lap, judged, "first"),
        regressionOf(lap, delay),
      ),
      compare(
        "Departures per lap",
        "They rise with delay.",
        meansText(departures, judged, " ms"),
        regressionOf(departures, delay),
      ),
      compareOpinion(impression, "Impression", "100 ms is noticed. 200 ms is controllable, but unreal.", (own) => [
        `${own.label}: ${meansText(own, judged, " ms")}`,
      ]),
      compare("Giving up", "500 ms is not controllable.", verdicts.points.length > 0 ? limits : ""),
    ],
    figures: [lap, best].map((measure) =>
      meansPlot(measure, delay, levelsOf(measure, DRIVER).length <= MOST_DRIVERS ? { series: DRIVER } : {}),
    ),
  };
}

import { delayMs } from "../../study/report/data.ts";
import { COLOURS, meansPlot } from "../../study/report/figures.ts";
import { type Axis, levelsOf, where } from "../../study/report/points.ts";
import { contrastsOf, meansText, regressionOf } from "../../study/report/tests.ts";
import { some } from "../../study/report/words.ts";
import { compare, compareOpinion, type Paper } from "../../study/report/papers/paper.ts";

const DELAY: Axis = { label: "Delay (ms)", of: ({ trial }) => delayMs(trial, 1, trial.participants.length) };
const DRIVER: Axis = { label: "Group", of: ({ trial }) => trial.group };
/** The delays on which the paper passes judgement. */
const NAMED: Axis = { ...DELAY, of: (point) => [0, 50, 100, 200, 500].find((ms) => ms === DELAY.of(point)) };

export const race: Paper = (data) => {
  const [lap, best, departures] = [data.field("meanLapS"), data.field("bestLapS"), data.field("departuresPerLap")];
  const [impression] = data.asked("likert", "mos").map((question) => data.rating(question));
  const verdicts = data.measure("Verdict", ({ verdict }) => verdict);
  const gaveUp = where(verdicts, ({ value }) => value === 0).points.map((point) => DELAY.of(point) as number);
  const limits =
    gaveUp.length > 0 ? `Gave up at ${some(gaveUp.sort((a, b) => a - b).map(String), 20)} ms.` : "Nobody gave up.";
  return {
    comparisons: [
      compare(
        "Mean lap (s)",
        "50 ms is harmless. Above that, laps get much slower.",
        meansText(lap, NAMED, " ms"),
        contrastsOf(lap, NAMED, "first"),
        regressionOf(lap, DELAY),
      ),
      compare(
        "Departures per lap",
        "They rise with delay.",
        meansText(departures, NAMED, " ms"),
        regressionOf(departures, DELAY),
      ),
      compareOpinion(
        data,
        impression,
        "Impression",
        "100 ms is noticed. 200 ms is controllable, but unreal.",
        (own) => [`${own.label}: ${meansText(own, NAMED, " ms")}`],
      ),
      compare("Giving up", "500 ms is not controllable.", verdicts.points.length > 0 ? limits : ""),
    ],
    figures: [lap, best].map((measure) =>
      meansPlot(measure, DELAY, levelsOf(measure, DRIVER).length <= COLOURS.length ? { series: DRIVER } : {}),
    ),
  };
};

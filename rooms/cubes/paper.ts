import type { Axis, Point, StudyMeasures, PaperResults, ReportTools } from "../../api/server.ts";

const SHARE: Axis = {
  label: "own share",
  of: ({ trial, seat }) => (trial.fields.shares as number[] | undefined)?.[seat - 1],
};

export function cubes(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { delayMs, where, ofSeat, anovaOf, regressionOf, meansPlot, scatterPlot, meansText, compare, compareOpinion } =
    tools;
  // How much later than the other player a seat hears from the server.
  const behindMs = ({ trial }: Point, seat: number): number =>
    delayMs(trial, seat, seat) - delayMs(trial, 3 - seat, 3 - seat);
  const difference: Axis = { label: "P2's extra delay (ms)", of: (point) => behindMs(point, 2) };
  const firstDelay: Axis = { label: "P1's delay (ms)", of: ({ trial }) => delayMs(trial, 1, 1) };
  const share = ofSeat(data.field("shares"), 2, "P2's share of targets");
  const mos = data.opinion();
  const behind = where(mos, (point) => behindMs(point, point.seat) >= 0, "MOS of the player behind");
  const ahead = where(mos, (point) => behindMs(point, point.seat) <= 0, "MOS of the player ahead");
  const swapped = " (The paper seems to swap its two fits. They are swapped back here.)";
  return {
    comparisons: [
      compare(
        "P2's share of targets",
        "It falls as P2's extra delay grows.",
        meansText(share, difference, " ms"),
        regressionOf(share, difference),
        anovaOf(share, difference),
      ),
      compareOpinion(mos, "Fairness (MOS)", "A difference over 30 to 40 ms is unfair.", () => [
        meansText(mos, difference, " ms"),
        anovaOf(mos, difference),
      ]),
      compareOpinion(behind, behind.label, `0.931 + 3.709 × own share.${swapped}`, () => [
        "",
        regressionOf(behind, SHARE),
      ]),
      compareOpinion(ahead, ahead.label, "4.947 − 4.253 × own share.", () => ["", regressionOf(ahead, SHARE)]),
    ],
    figures: [
      meansPlot(share, difference, {
        series: firstDelay,
        mark: { value: 0.5, label: "an even share" },
      }),
      meansPlot(mos, difference, { series: firstDelay }),
      scatterPlot(behind, SHARE, (x) => 0.931 + 3.709 * x),
      scatterPlot(ahead, SHARE, (x) => 4.947 - 4.253 * x),
    ],
  };
}

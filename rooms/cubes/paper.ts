import { delayMs } from "../../study/report/data.ts";
import { meansPlot, scatterPlot } from "../../study/report/figures.ts";
import { type Axis, ofSeat, type Point, where } from "../../study/report/points.ts";
import { anovaOf, meansText, regressionOf } from "../../study/report/tests.ts";
import { compare, compareOpinion, type Paper } from "../../study/report/papers/paper.ts";

/** How much later than the other player a seat hears from the server. */
const behindMs = ({ trial }: Point, seat: number): number =>
  delayMs(trial, seat, seat) - delayMs(trial, 3 - seat, 3 - seat);

const DIFFERENCE: Axis = { label: "P2's extra delay (ms)", of: (point) => behindMs(point, 2) };
const FIRST: Axis = { label: "P1's delay (ms)", of: ({ trial }) => delayMs(trial, 1, 1) };
const SHARE: Axis = {
  label: "own share",
  of: ({ trial, seat }) => (trial.fields.shares as number[] | undefined)?.[seat - 1],
};

export const cubes: Paper = (data) => {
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
        meansText(share, DIFFERENCE, " ms"),
        regressionOf(share, DIFFERENCE),
        anovaOf(share, DIFFERENCE),
      ),
      compareOpinion(data, mos, "Fairness (MOS)", "A difference over 30 to 40 ms is unfair.", () => [
        meansText(mos, DIFFERENCE, " ms"),
        anovaOf(mos, DIFFERENCE),
      ]),
      compareOpinion(data, behind, behind.label, `0.931 + 3.709 × own share.${swapped}`, () => [
        "",
        regressionOf(behind, SHARE),
      ]),
      compareOpinion(data, ahead, ahead.label, "4.947 − 4.253 × own share.", () => ["", regressionOf(ahead, SHARE)]),
    ],
    figures: [
      meansPlot(share, DIFFERENCE, {
        series: FIRST,
        mark: { value: 0.5, label: "an even share" },
      }),
      meansPlot(mos, DIFFERENCE, { series: FIRST }),
      scatterPlot(behind, SHARE, (x) => 0.931 + 3.709 * x),
      scatterPlot(ahead, SHARE, (x) => 4.947 - 4.253 * x),
    ],
  };
};

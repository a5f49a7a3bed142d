import type { Comparison, ReportTools, Tested } from "../../gamekit/study/tools.ts";
import { type Data, delayMs, lossRate } from "./data.ts";
import { meansPlot, radarPlot, scatterPlot } from "./figures.ts";
import { cellsOf, grouped, levelsOf, ofSeat, summarise, where } from "./points.ts";
import { thresholds } from "./sections/orders.ts";
import { anovaOf, contrastsOf, logisticOf, meansText, regressionOf } from "./tests.ts";
import { num, some } from "./words.ts";

function compare(what: string, paper: string, words: string, ...tests: Tested[]): Comparison {
  return { what, paper, here: `${words}\n${tests[0]?.summary ?? ""}`.trim() || "There is no data.", tests };
}

/** What a game's experiment is handed, to analyse `data` with. */
export function toolsFor(data: Data): ReportTools {
  return {
    ...{ delayMs, lossRate, where, ofSeat, grouped, levelsOf, cellsOf },
    ...{ anovaOf, contrastsOf, regressionOf, logisticOf, meansPlot, scatterPlot, radarPlot },
    ...{ num, some, meansText, compare },
    thresholds: () => thresholds(data),
    summarise: (values) => (values.length > 0 ? summarise(values) : undefined),
    compareOpinion(opinion, what, paper, ours) {
      if (opinion?.points.length) return compare(what, paper, ...ours(opinion));
      return { what, paper, here: data.simulated ? "Bots give no opinions." : "There are no such answers." };
    },
  };
}

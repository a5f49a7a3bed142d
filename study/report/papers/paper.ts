import type { Content } from "../../plot.ts";
import type { Data } from "../data.ts";
import type { Measure } from "../points.ts";
import type { Tested } from "../tests.ts";

/** One of a paper's results, and ours. */
export interface Comparison {
  what: string;
  paper: string;
  here: string;
  tests?: Tested[];
}

export interface PaperResults {
  comparisons: Comparison[];
  figures: Content[];
}

export type Paper = (data: Data) => PaperResults;

/** Ours is the words and then the first test's summary. Every test's table is shown further down. */
export function compare(what: string, paper: string, words: string, ...tests: Tested[]): Comparison {
  return { what, paper, here: `${words}\n${tests[0]?.summary ?? ""}`.trim() || "There is no data.", tests };
}

/** The same for opinions, which only people have. */
export function compareOpinion(
  data: Data,
  opinion: Measure | undefined,
  what: string,
  paper: string,
  ours: (opinion: Measure) => [words: string, ...tests: Tested[]],
): Comparison {
  if (opinion?.points.length) return compare(what, paper, ...ours(opinion));
  return { what, paper, here: data.study.simulated ? "Bots give no opinions." : "There are no such answers." };
}

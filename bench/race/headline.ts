import type { Scheme } from "../../netcode/policies/index.ts";
import type { Table } from "../benchmark.ts";
import type { Errors } from "./figures.ts";

/** One scheme's figures on two links of 100 ms. */
export interface Figures {
  lapS: number;
  departures: number;
  average: Errors;
  reckless: Errors;
  testsFailed: number;
}

/** A lead of less than this share is within what one race differs from the next. */
const LEAD = 0.05;

export const cm = (metres: number): string => (metres * 100).toFixed(1);

/** Sets `hybrid` beside the best other scheme of each kind, measure by measure. Less is better in all of them. */
export function headline(all: Map<Scheme, Figures>): Table {
  const ours = all.get("hybrid")!;
  const others = [...all].filter(([scheme]) => scheme !== "hybrid");
  const kinds = [true, false].map((holds) => others.filter(([, { average }]) => average.holdMs > 0 === holds));
  const held = `Input is held for ${ours.average.holdMs.toFixed(0)} ms`;
  const predicted = `Rivals are drawn ${cm(ours.average.rivalMeanM)} cm off, and ${ours.testsFailed} tests fail`;
  const bumps = `${ours.reckless.falseBumpsPerMin.toFixed(1)} false bumps a minute; the crash is heard after the bounce`;
  const measures: [name: string, of: (figures: Figures) => number, digits: number, cost: string][] = [
    ["Mean lap (s)", ({ lapS }) => lapS, 2, predicted],
    ["Departures a lap", ({ departures }) => departures, 2, predicted],
    ["Input held (ms)", ({ average }) => average.holdMs, 0, predicted],
    ["A rival's mean error (cm)", ({ average }) => average.rivalMeanM * 100, 1, held],
    ["The same, reckless drivers", ({ reckless }) => reckless.rivalMeanM * 100, 1, held],
    ["Own car's worst error, reckless drivers (cm)", ({ reckless }) => reckless.ownWorstM * 100, 1, bumps],
    ["Consistency tests failed, of 5", ({ testsFailed }) => testsFailed, 0, held],
  ];
  return {
    title: "Against the best other scheme, at 200 ms",
    method:
      "Simulated, on two links of 100 ms, from the tables below. Less is better, and ahead means by over 5%. " +
      "**The baseline is fitted:** laps and departures under a held input come from drivers tuned to the paper's " +
      "findings. Schemes that hold input draw the truest picture, and those that hold none lap quickest; `hybrid`, " +
      "which `adaptive` uses, lies between them.",
    head: ["Measure", "`hybrid`", "Best that holds input", "Best that holds none", "Ahead of", "What the gain costs"],
    rows: measures.map(([name, of, digits, cost]) => {
      const best = kinds.map((kind) => kind.reduce((a, b) => (of(b[1]) < of(a[1]) ? b : a)));
      const [holding, free] = best.map(([, figures]) => of(ours) < of(figures) * (1 - LEAD));
      return [
        name,
        of(ours).toFixed(digits),
        ...best.map(([scheme, figures]) => `${of(figures).toFixed(digits)}, ${scheme}`),
        holding && free ? "Both" : holding ? "The first only" : free ? "The second only" : "Neither",
        holding || free ? cost : "",
      ];
    }),
  };
}

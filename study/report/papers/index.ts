import type { Experiment } from "../../plan/schema.ts";
import { type Content, html, table } from "../../plot.ts";
import { folded } from "../blocks.ts";
import { Data } from "../data.ts";
import { figures } from "../figures.ts";
import { balloon, balloonFairness } from "../../../rooms/balloon/paper.ts";
import { cubes } from "../../../rooms/cubes/paper.ts";
import { fire } from "../../../rooms/fire/paper.ts";
import type { Paper } from "./paper.ts";
import { race } from "../../../rooms/race/paper.ts";
import { ring, ringDelay } from "../../../rooms/ring/paper.ts";
import { threshold, thresholdDelay } from "../../../rooms/threshold/paper.ts";

const PAPERS: Record<Experiment, [source: string, results: Paper]> = {
  fire: ["Milef et al. (2021)", fire],
  ring: ["Qin et al. (2013)", ring],
  "ring-delay": ["Qin et al. (2013)", ringDelay],
  threshold: ["Qin et al. (2013)", threshold],
  "threshold-delay": ["Qin et al. (2013)", thresholdDelay],
  cubes: ["Ishibashi and Kaneoka (2005)", cubes],
  balloon: ["Sithu et al. (2015)", balloon],
  "balloon-fairness": ["Sithu et al. (2015)", balloonFairness],
  race: ["Pantel and Wolf (2002)", race],
};

/** The paper's own analysis and figures, where the plan names its experiment. */
export function paperSection(data: Data): Content {
  const { experiment } = data.plan.report;
  if (!experiment) return false;
  const [source, results] = PAPERS[experiment];
  // Pooling two netcodes would describe neither.
  const faithful = data.trials.filter(({ setting }) => setting.netcode === "reference");
  const { comparisons, figures: drawn } = results(faithful.length > 0 ? new Data(data.study, faithful) : data);
  const rows = comparisons.map(({ what, paper, here }) => [what, paper, here]);
  const tests = comparisons.flatMap(({ tests = [] }) => tests.map(({ detail }) => detail));
  const remark =
    faithful.length === 0
      ? "No trial used the paper's netcode (reference), so a difference may be the netcode's doing."
      : faithful.length < data.trials.length && "Only the trials with the paper's netcode (reference) are used here.";
  return html`<p>The sizes and devices are not the paper's, so compare trends before levels. ${remark}</p>
    <div class="words beside">${table(["", source, data.study.simulated ? "Here, simulated" : "Here"], rows)}</div>
    ${figures(drawn)} ${tests.length > 0 && folded("The tests in full", tests)}`;
}

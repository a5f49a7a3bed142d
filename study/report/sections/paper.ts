import { experimentsOf } from "../../plan/named.ts";
import { type Content, html, table } from "../../plot.ts";
import { folded } from "../blocks.ts";
import { Data } from "../data.ts";
import { figures } from "../figures.ts";
import { toolsFor } from "../tools.ts";

/** The paper's own analysis and figures, where the plan names its experiment. */
export function paperSection(data: Data): Content {
  const { experiment } = data.plan.report;
  if (!experiment) return false;
  const found = experimentsOf(data.games, data.plan.game).get(experiment);
  if (!found)
    return html`<p class="warning">
      The plan names the experiment ${experiment}, which no game here defines. To compare with it, give its game to
      writeReport, under games.
    </p>`;
  // Pooling two netcodes would describe neither.
  const faithful = data.trials.filter(({ setting }) => setting.netcode === "reference");
  const used = faithful.length > 0 ? new Data(data.study, data.games, faithful) : data;
  const { comparisons, figures: drawn } = found.results(used, toolsFor(used));
  const head = ["", found.source, data.simulated ? "Here, simulated" : "Here"];
  const rows = comparisons.map(({ what, paper, here }) => [what, paper, here]);
  const tests = comparisons.flatMap(({ tests = [] }) => tests.map(({ detail }) => detail as Content));
  const remark =
    faithful.length === 0
      ? "No trial used the paper's netcode (reference), so a difference may be the netcode's doing."
      : faithful.length < data.trials.length && "Only the trials with the paper's netcode (reference) are used here.";
  return html`<p>The sizes and devices are not the paper's, so compare trends before levels. ${remark}</p>
    <div class="words beside">${table(head, rows)}</div>
    ${figures(drawn as Content[])} ${tests.length > 0 && folded("The tests in full", tests)}`;
}

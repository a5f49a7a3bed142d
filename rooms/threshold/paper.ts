import type { Axis, Point, StudyMeasures, PaperResults, ReportTools } from "../../api/server.ts";

const PEOPLE = { value: 60.18, label: "the paper's 60.18 ms, without delay" };
const GIVEN = " A bot's threshold is given to it.";

export function threshold(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { thresholds, cellsOf, summarise, meansPlot, num, compare } = tools;
  const measure = thresholds();
  const who: Axis = { label: "Participant", of: ({ subject }) => subject };
  const found = summarise(cellsOf(measure, [who]).map(({ mean }) => mean));
  const here = !found
    ? ""
    : found.ci95
      ? `${num(found.mean)} ms, SD ${num(found.sd!)}; 95% interval ${found.ci95.map(num).join(" to ")}, over ${found.n} participants.`
      : `${num(found.mean)} ms, from one participant.`;
  const words = here && data.simulated ? here + GIVEN : here;
  return {
    comparisons: [compare("The burst that is just felt", "60.18 ms, SD 1.90.", words)],
    figures: [meansPlot(measure, who, { mark: PEOPLE })],
  };
}

const CHANNELS = ["haptic", "visual"];
const addedMs = ({ trial }: Point, channel: string): unknown => trial.setting.rules?.[`${channel}DelayMs`];
const CHANNEL: Axis = {
  label: "Channel",
  of: (point) => CHANNELS.find((channel) => addedMs(point, channel) !== undefined),
};
const ADDED: Axis = {
  label: "Delay (ms)",
  of: (point) => addedMs(point, String(CHANNEL.of(point))) as number | undefined,
};

export function thresholdDelay(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { thresholds, where, anovaOf, regressionOf, meansPlot, meansText, compare } = tools;
  const measure = thresholds();
  const paper = "Without delay, 60.18 ms. Its results and its discussion disagree on which way delay moves it.";
  const comparisons = CHANNELS.map((channel, i) => {
    const own = where(measure, (point) => CHANNEL.of(point) === channel, `${measure.label}, ${channel} delay`);
    const words = meansText(own, ADDED, " ms") + (data.simulated ? GIVEN : "");
    return compare(own.label, i === 0 ? paper : "As above.", words, anovaOf(own, ADDED), regressionOf(own, ADDED));
  });
  return { comparisons, figures: [meansPlot(measure, ADDED, { series: CHANNEL, mark: PEOPLE })] };
}

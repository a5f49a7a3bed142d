import { count } from "../../core/count.ts";
import { meanInterval } from "../../study/stats/index.ts";
import { meansPlot } from "../../study/report/figures.ts";
import { type Axis, grouped, meanOf, type Point, where } from "../../study/report/points.ts";
import { thresholds } from "../../study/report/sections/orders.ts";
import { anovaOf, meansText, regressionOf } from "../../study/report/tests.ts";
import { num, range } from "../../study/report/words.ts";
import { compare, type Paper } from "../../study/report/papers/paper.ts";

const PEOPLE = { value: 60.18, label: "the paper's 60.18 ms, without delay" };
const GIVEN = " A bot's threshold is given to it.";

export const threshold: Paper = (data) => {
  const measure = thresholds(data);
  const values = grouped(measure.points, ({ subject }) => subject).map(meanOf);
  const found = values.length > 1 && meanInterval(values);
  const here = found
    ? `${num(found.mean)} ms, SD ${num(found.sd)}; 95% interval ${range(found.ci95)}, over ${count(found.n, "participant")}.`
    : values.map((value) => `${num(value)} ms, from one participant.`).join("");
  const words = here && data.study.simulated ? here + GIVEN : here;
  const who: Axis = { label: "Participant", of: ({ subject }) => subject };
  return {
    comparisons: [compare("The burst that is just felt", "60.18 ms, SD 1.90.", words)],
    figures: [meansPlot(measure, who, { mark: PEOPLE })],
  };
};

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

export const thresholdDelay: Paper = (data) => {
  const measure = thresholds(data);
  const paper = "Without delay, 60.18 ms. Its results and its discussion disagree on which way delay moves it.";
  const comparisons = CHANNELS.map((channel, i) => {
    const own = where(measure, (point) => CHANNEL.of(point) === channel, `${measure.label}, ${channel} delay`);
    const words = meansText(own, ADDED, " ms") + (data.study.simulated ? GIVEN : "");
    return compare(own.label, i === 0 ? paper : "As above.", words, anovaOf(own, ADDED), regressionOf(own, ADDED));
  });
  return { comparisons, figures: [meansPlot(measure, ADDED, { series: CHANNEL, mark: PEOPLE })] };
};

// The results of the orders that answers steer: thresholds from staircases, and where players gave up.
import * as Plot from "@observablehq/plot";
import { count } from "../../../core/count.ts";
import { judgeSeat } from "../../group.ts";
import { type Content, html, table } from "../../plot.ts";
import { type StaircaseAnswer, thresholdOf } from "../../../gamekit/study/staircase.ts";
import type { ReadTrial } from "../../store/types.ts";
import { folded } from "../blocks.ts";
import type { Data } from "../data.ts";
import { colours, figure, figures, PAPER } from "../figures.ts";
import { distinct, grouped, type Measure } from "../points.ts";
import { num } from "../words.ts";
import { analysis } from "./measures.ts";

const MOST_SHOWN = 6;

interface Run {
  last: ReadTrial;
  judge: string | null | undefined;
  answers: Omit<StaircaseAnswer, "reversal">[];
  threshold: number | undefined;
}

/** Staircases that the plan led, with a trial for each step. */
function plannedRuns({ study, trials }: Data): Run[] {
  const judged = trials.filter(({ staircase, verdict }) => staircase && verdict !== undefined);
  return grouped(judged, ({ group, round, block, condition }) => [group, round, block, condition]).map((own) => {
    const last = own.at(-1)!;
    const { plan } = study.groups.find(({ id }) => id === last.group)!;
    const answers = own.map(({ staircase: step, verdict }) => ({
      staircase: step!.index,
      level: step!.level,
      noticed: verdict!,
    }));
    return { last, judge: last.participants[judgeSeat(plan) - 1], answers, threshold: thresholdOf(answers) };
  });
}

/** Staircases that a game ran within one trial. */
function playedRuns({ trials, game: { staircases: names } }: Data): Run[] {
  if (!names) return [];
  return trials.flatMap((last) => {
    const steps = (name: string): number[] => (last.fields[name] as number[] | undefined) ?? [];
    const [noticed, staircases] = [steps(names.noticed), steps(names.staircases)];
    const answers = steps(names.levels).map((level, i) => ({
      level,
      noticed: noticed[i] === 1,
      staircase: staircases[i] ?? 0,
    }));
    const threshold = last.fields[names.threshold] as number | undefined;
    return answers.length > 0 ? [{ last, judge: last.participants[0], answers, threshold }] : [];
  });
}

/** What the staircases' levels and thresholds are called. */
function labelsOf(data: Data): { level: string; threshold: string } {
  const { plan, game } = data;
  if (plan.staircase) return { level: plan.staircase.field, threshold: `Threshold (${plan.staircase.field})` };
  if (!game.staircases) return { level: "Level", threshold: "Threshold" };
  return { level: data.about(game.staircases.levels).label, threshold: data.about(game.staircases.threshold).label };
}

const runsOf = (data: Data): Run[] => [...plannedRuns(data), ...playedRuns(data)].filter(({ judge }) => judge);

/** One point for each run of staircases that turned often enough to have a threshold. */
export function thresholds(data: Data): Measure {
  const points = runsOf(data).flatMap(({ last, judge, threshold }) =>
    threshold === undefined ? [] : [{ subject: judge!, trial: last, seat: 0, value: threshold }],
  );
  return { label: labelsOf(data).threshold, unit: "participant", points };
}

function stairsPlot({ last, judge, answers, threshold }: Run, label: string): Content {
  const name = (index: number): string => `Staircase ${index + 1}`;
  const steps = answers.map((answer, i) => ({ ...answer, trial: i + 1, name: name(answer.staircase) }));
  const place = { x: "trial", y: "level", stroke: "name" };
  return figure({
    title: `${judge}, ${last.condition}`,
    caption: `Filled: noticed. ${threshold === undefined ? "Too few reversals for a threshold." : `Dashed: the threshold, ${num(threshold)}.`}`,
    x: {
      label: "Step",
      labelArrow: "none",
      labelAnchor: "center",
      inset: 6,
      tickFormat: (at: number) => (at % 1 ? "" : at),
    },
    y: { label, labelArrow: "none", grid: true, nice: true },
    color: colours(distinct(steps.map(({ name }) => name)).sort()),
    marks: [
      Plot.ruleY([threshold], PAPER),
      Plot.line(steps, { ...place, strokeWidth: 1 }),
      Plot.dot(steps, { ...place, fill: "white" }),
      Plot.dot(
        steps.filter(({ noticed }) => noticed),
        { ...place, fill: "name" },
      ),
    ],
  });
}

export function staircaseSection(data: Data): Content {
  const { staircase } = data.plan;
  const runs = runsOf(data);
  if (runs.length === 0) return false;
  const rows = runs.map(({ last, judge, answers, threshold }) => [
    ...[judge, last.condition, answers.length],
    threshold === undefined ? "too few reversals" : num(threshold),
  ]);
  return [
    html`<p>
      A threshold is the mean of the peaks and valleys, without each staircase's first of each.
      ${data.study.simulated && "A bot notices what lies beyond a threshold that it was given, so these show only that the staircases find it."}
      ${runs.length > MOST_SHOWN && `The first ${MOST_SHOWN} of ${count(runs.length, "run")} are drawn.`}
    </p>`,
    figures(runs.slice(0, MOST_SHOWN).map((run) => stairsPlot(run, labelsOf(data).level))),
    staircase && analysis(data, [thresholds(data)]),
    folded("Each run's threshold", table(["Participant", "Condition", "Steps", "Threshold"], rows)),
  ];
}

export function risingSection({ plan, study, trials }: Data): Content {
  if (!plan.rising) return false;
  const rows = plan.conditions.map(({ name }) => {
    const own = trials.filter(({ condition }) => condition === name);
    return [name, own.length, own.filter(({ verdict }) => verdict === false).length];
  });
  return html`<p>
      The conditions rose until the player gave up, so the later ones have only the players who coped best.
      ${study.simulated && "A bot gives up when it cannot finish."}
    </p>
    ${table(["Condition", "Played", "Gave up after it"], rows)}`;
}

// Single trials over time, from their recordings: forces, the height of what is thrown, and the lines that are driven.
import * as Plot from "@observablehq/plot";
import type { GameStudy } from "../../../gamekit/study/definition.ts";
import { length } from "../../../schema/vector.ts";
import { type Content, html } from "../../plot.ts";
import type { Recording } from "../../store/recording/parse.ts";
import { PATH_MS } from "../../store/recording/path.ts";
import type { ReadTrial } from "../../store/types.ts";
import { fromRecording, pathsOf } from "../csv/trajectories.ts";
import type { Data } from "../data.ts";
import { colours, figure, figures } from "../figures.ts";
import { distinct, grouped } from "../points.ts";

const MOST_SHOWN = 6;
const FORCE_MS = 20;
const HEIGHT_MS = 40;
/** Any longer, and a throw or a break in the force is too narrow to see. */
const SPAN_S = 20;

type Step = { seat: string; x: number; y: number };
type Trace = { steps: Step[]; x: string; y: string; caption: string; map?: boolean };

function overTime<T>(
  recording: Recording,
  read: (seat: number) => { timeMs: number; value: T }[],
  y: (value: T) => number,
): Step[] {
  return recording.viewers
    .flatMap((seat) =>
      read(seat).map(({ timeMs, value }) => ({
        seat: `P${seat}`,
        x: (timeMs - recording.about.startAtMs) / 1000,
        y: y(value),
      })),
    )
    .filter(({ x }) => x >= 0 && x <= SPAN_S);
}

function traceOf(recording: Recording, { map }: GameStudy): Trace {
  const x = "Time (s)";
  if (recording.topics.some((topic) => topic.startsWith("/force/"))) {
    const steps = overTime(recording, (seat) => recording.read(`/force/${seat}`, FORCE_MS), length);
    return { steps, x, y: "Force (N)", caption: `The force on each stylus, for up to ${SPAN_S} s` };
  }
  if (!map) {
    const steps = overTime(
      recording,
      (seat) => pathsOf(recording, seat, HEIGHT_MS),
      ({ bodies }) => bodies[0]?.at[1] ?? NaN,
    );
    return {
      steps,
      x,
      y: "Height (m)",
      caption: `The shared object as each player was shown it, for up to ${SPAN_S} s`,
    };
  }
  const steps = recording.viewers.flatMap((seat) =>
    pathsOf(recording, seat, PATH_MS).flatMap(({ value: { bodies } }) => {
      const at = bodies[seat - 1]?.at;
      return at ? [{ seat: `P${seat}`, x: at[0], y: -at[2] }] : [];
    }),
  );
  return { steps, x: "m", y: "m", caption: map.caption, map: true };
}

/** The trial of median length in each of a few conditions, from the first to the last. */
function typical({ trials, condition: { order = [] } }: Data): ReadTrial[] {
  const medians = grouped(trials, ({ condition }) => condition)
    .map((own) => own.sort((a, b) => a.completionS - b.completionS)[own.length >> 1]!)
    .sort((a, b) => order.indexOf(a.condition) - order.indexOf(b.condition));
  const places = Array.from({ length: MOST_SHOWN }, (_, i) =>
    Math.round((i * (medians.length - 1)) / (MOST_SHOWN - 1)),
  );
  return distinct(places).map((i) => medians[i]!);
}

export async function tracesSection(data: Data): Promise<Content> {
  const traces: (Trace & { trial: ReadTrial })[] = [];
  for (const trial of typical(data)) {
    const trace = await fromRecording(data.study.dir, trial, (recording) => traceOf(recording, data.game));
    if (trace?.steps.some(({ y }) => Number.isFinite(y))) traces.push({ ...trace, trial });
  }
  if (traces.length === 0) return false;
  // One scale for all, so that the figures can be compared.
  const domain = (axis: "x" | "y"): number[] =>
    traces
      .flatMap(({ steps }) => steps.map((step) => step[axis] || 0))
      .reduce(([low, high], value) => [Math.min(low!, value), Math.max(high!, value)], [0, 0]);
  const drawn = traces.map(({ trial, steps, x, y, caption, map }) =>
    figure({
      title: `${trial.condition}: ${trial.id}`,
      caption: `${caption}.`,
      x: { label: x, labelArrow: "none", labelAnchor: "center", domain: domain("x"), nice: true },
      y: { label: y, labelArrow: "none", domain: domain("y"), grid: !map, nice: true },
      color: colours(distinct(steps.map(({ seat }) => seat))),
      ...(map && { aspectRatio: 1, height: undefined }),
      marks: [Plot.line(steps, { x: "x", y: "y", stroke: "seat", strokeWidth: 1, strokeOpacity: 0.85 })],
    }),
  );
  return html`<p>The trial of median length in each of these conditions. The replay shows any trial in full.</p>
    ${figures(drawn)}`;
}

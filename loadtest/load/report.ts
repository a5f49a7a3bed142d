import * as Plot from "@observablehq/plot";
import { type Content, html, page, plot, table } from "../../study/plot.ts";
import type { LoadResult, Moment } from "./result.ts";
import type { Search } from "./search.ts";
import { type Time, TIMES } from "./tally.ts";
import { facts, heading, searchRows, searchVerdict, TIME_LABELS, timeRows, verdicts } from "./words.ts";

type Series = Record<string, (moment: Moment) => number | undefined>;

/** A longer run is drawn with the highest value of each stretch, so that no spike is lost. */
const MOST_POINTS = 300;

function overTime(timeline: Moment[], title: string, unit: string, series: Series): Content {
  const stride = Math.ceil(timeline.length / MOST_POINTS);
  const points = Object.entries(series).flatMap(([name, valueOf]) =>
    timeline.flatMap(({ atS }, i) => {
      const values = i % stride ? [] : timeline.slice(i, i + stride).flatMap((moment) => valueOf(moment) ?? []);
      return values.length > 0 ? [{ name, atS, value: Math.max(...values) }] : [];
    }),
  );
  if (points.length === 0) return undefined;
  const rampS = timeline.findLast(({ ramping }) => ramping)?.atS ?? 0;
  const top = Math.max(1, ...points.map(({ value }) => value));
  return plot({
    title,
    marginLeft: 48,
    x: { label: "seconds", domain: [0, timeline.at(-1)!.atS] },
    y: { label: unit, grid: true, domain: [0, top], nice: true },
    color: { legend: true, domain: Object.keys(series) },
    marks: [
      Plot.rectX([rampS], { x1: 0, x2: Plot.identity, fill: "#f0f2f5" }),
      Plot.lineY(points, {
        x: "atS",
        y: "value",
        z: "name",
        stroke: "name",
        marker: timeline.length <= 60 ? "dot" : undefined,
      }),
    ],
  });
}

function runSection(result: LoadResult): Content {
  const { timeline } = result;
  const { head, rows } = timeRows(result);
  const spread = (name: Time): Series => ({ p50: (it) => it[name]?.p50, p99: (it) => it[name]?.p99 });
  const sums = (...names: ("trials" | "drops" | "errors" | "disconnects")[]): Series =>
    Object.fromEntries(
      names.map((name) => {
        let sum = 0;
        const totals = new Map(timeline.map((moment) => [moment, (sum += moment[name])]));
        return [name, (moment: Moment) => totals.get(moment)];
      }),
    );
  const plots: [title: string, unit: string, Series][] = [
    ["Bots in rooms", "bots", { playing: (it) => it.playing }],
    ...TIMES.map((name): [string, string, Series] => [TIME_LABELS[name], "ms", spread(name)]),
    ["Traffic of each bot", "B/s", { up: (it) => it.upBytesPerS, down: (it) => it.downBytesPerS }],
    ["Trials finished, and their drops", "so far", sums("trials", "drops")],
    ["Errors and disconnects", "so far", sums("errors", "disconnects")],
    ["Server's CPU", "% of a core", { CPU: (it) => it.server?.cpuPercent }],
    ["Server's memory", "MB", { resident: (it) => it.server?.memoryMb }],
    ["Server's event-loop delay", "ms", { longest: (it) => it.server?.loopDelayMs }],
  ];
  return html`<h2>${heading(result)}</h2>
    ${verdicts(result).map(({ good, text }) => html`<p class="${good ? "good" : "bad"}">${text}</p>`)}
    <ul>
      ${facts(result).map((fact) => html`<li>${fact}</li>`)}
    </ul>
    ${table(head, rows)}
    <p class="note">The shaded time is the ramp. Only counts and join times include it.</p>
    <div class="plots">${plots.map((each) => overTime(timeline, ...each))}</div>`;
}

function searchSection(search: Search): Content {
  const { head, rows } = searchRows(search);
  const runs = search.runs.toSorted((a, b) => a.rooms - b.rooms);
  const y = ({ extraTripMs }: LoadResult): number | undefined => extraTripMs?.p99;
  return html`<p class="${search.mostRooms > 0 ? "good" : "bad"}">${searchVerdict(search)}</p>
    <div class="plots">
      <div>${table(head, rows)}</div>
      ${plot({
        title: `${TIME_LABELS.extraTripMs} (p99)`,
        y: { label: "ms", grid: true, zero: true },
        marks: [Plot.lineY(runs, { x: "rooms", y, marker: "dot" })],
      })}
    </div>`;
}

/** One HTML file that loads nothing. `search`, if given, is the search from which `result` came. */
export function loadReport(result: LoadResult, search?: Search): string {
  return page("Lagroom load test", [search && searchSection(search), runSection(result)]);
}

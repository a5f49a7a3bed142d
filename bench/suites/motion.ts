import { mean } from "simple-statistics";
import { LagroomError, quote } from "../../core/error.ts";
import type { Benchmark, Table } from "../benchmark.ts";
import type { Cell, Errors, Job } from "../motion/cell.ts";
import type { Link } from "../motion/contenders.ts";
import { STOP } from "../motion/recordings.ts";
import { inProcesses } from "../pool.ts";
import { RELEASE, releaseFolder } from "../release.ts";

const CELL = new URL("../motion/cell.ts", import.meta.url);
const CONTENDERS = ["lagroom", "release", "geckos"] as const;
const PRESETS = ["fibre", "cable", "dsl", "lte", "wifi-home", "wifi-congested", "5g", "satellite", "3g", "2g"] as const;
const LINKS: Record<string, Link> = Object.fromEntries([
  ...[0, 15, 30, 60, 100].map((delayMs) => [`${delayMs}ms`, { delayMs }]),
  ...PRESETS.map((name) => [name, name]),
]);
const TARGET_LINK = "30ms";
const TUNED_ON = ["dance", "gestures-long", "kth-giver"];

const across = (cell: Cell, measure: keyof Errors): number[] =>
  Object.values(cell.recordings).map((errors) => errors[measure]);
const listed = (values: number[], digits: number): string => values.map((value) => value.toFixed(digits)).join(" / ");

function byLink(names: string[], results: Cell[][]): Table {
  const rows = names.map((name, row) => {
    const cells = results.map((cells) => cells[row]!);
    const means = (measure: keyof Errors): number[] => cells.map((cell) => mean(across(cell, measure)));
    const [ours = 0, release = 0, geckos = 0] = means("meanCm");
    const ratios = across(cells[0]!, "meanCm").map((meanCm, i) => meanCm / across(cells[1]!, "meanCm")[i]!);
    const roughest = cells.map((cell) => Math.max(...across(cell, "roughness")));
    const overshoots = cells.map(({ overshootCm }) => overshootCm);
    return [
      ...[name, listed(means("meanCm"), 1), `${(ours / release).toFixed(2)} (${Math.max(...ratios).toFixed(2)})`],
      ...[(ours / geckos).toFixed(2), listed(means("p95Cm"), 1), listed(means("turnDeg"), 1)],
      ...[listed(roughest, 2), listed(overshoots, 1)],
    ];
  });
  return {
    title: "A drawn hand, by link",
    method:
      "In virtual time, a sender at 90 Hz replays a recording of a person to a watcher at 72 Hz, each on the named link, in a room with `MotionPlugin`'s defaults. " +
      "Each drawn hand is compared with where it is at that moment, and the recordings count equally. " +
      `Three figures are Lagroom / ${RELEASE} / \`@geckos.io/snapshot-interpolation\`, which runs at 30 Hz with its default buffer and is relayed without waiting for a tick. ` +
      "Roughness is the RMS second difference of the drawn position over the recording's own, on the recording where that is highest. " +
      `Overshoot is how far a hand that stops dead from ${STOP.speedMps} m/s is drawn past its stop. ` +
      `Targets: 0.45 of geckos at 30 ms, never worse than ${RELEASE}, and a roughness of at most 1.5.`,
    head: [
      ...["Link, each way", "Mean (cm)", `Of ${RELEASE} (worst recording)`, "Of geckos"],
      ...["p95 (cm)", "Rotation (°)", "Roughness", "Overshoot (cm)"],
    ],
    rows,
  };
}

function byRecording(link: string, cells: Cell[]): Table {
  const rows = Object.keys(cells[0]!.recordings).map((name) => {
    const of = (measure: keyof Errors): number[] => cells.map(({ recordings }) => recordings[name]![measure]);
    const [ours = 0, , geckos = 0] = of("meanCm");
    return [
      ...[name, TUNED_ON.includes(name) ? "yes" : "no", listed(of("meanCm"), 1), (ours / geckos).toFixed(2)],
      ...[listed(of("p95Cm"), 1), listed(of("turnDeg"), 1), listed(of("roughness"), 2)],
    ];
  });
  return {
    title: `By recording, at ${link}`,
    method:
      "The same run. The recordings are `dance` from A-Frame's A Saturday Night, `gestures` from Diego Marcos's aframe-motion-capture-components, and `kth` from the hand-overs of Khanna, Björkman and Smith 2023. " +
      "`LAGROOM_MOTION` names their folder, and any CSV file there with a time and three poses in each row is played too. `--only '30ms|5g'` runs single links.",
    head: ["Recording", "Tuned on", "Mean (cm)", "Of geckos", "p95 (cm)", "Rotation (°)", "Roughness"],
    rows,
  };
}

const benchmark: Benchmark = async ({ quick, only }) => {
  const all = Object.keys(LINKS);
  const names = only ? all.filter((name) => new RegExp(only).test(name)) : quick ? [TARGET_LINK] : all;
  if (names.length === 0) throw new LagroomError(`No link matches ${quote(only)}. The links are ${all.join(", ")}.`);
  releaseFolder();
  const links = names.map((name) => LINKS[name]!);
  const jobs = CONTENDERS.map((contender): Job => ({ contender, links, playMs: quick ? 7000 : 45_000 }));
  const results = await inProcesses<Job, Cell[]>(CELL, jobs);
  const row = Math.max(0, names.indexOf(TARGET_LINK));
  const cells = results.map((cells) => cells[row]!);
  return [byLink(names, results), byRecording(names[row]!, cells)];
};

export default benchmark;

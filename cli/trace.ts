import { Command } from "commander";
import { readTrace } from "../impairment/files.ts";
import type { CapacityRecording, DelayRecording } from "../impairment/trace/parse.ts";

const BARS = "▁▂▃▄▅▆▇█";
const WIDTH = 72;

export const traceCommand = new Command("trace")
  .description("show what was understood of a ping log, a table of time and delay, or a mahimahi file")
  .argument("<file>")
  .option("--column <name>", "a table's column of delays, where its header does not settle that")
  .option("--json", "print the figures as JSON")
  .action((file: string, { json, column }: { json?: boolean; column?: string }) => {
    const recording = readTrace(file, { column });
    if (json) return console.log(JSON.stringify({ ...recording, trace: undefined, notes: undefined }));
    const lines = recording.format === "mahimahi" ? describeCapacity(recording) : describeDelays(recording);
    const link = column === undefined ? file : `${file}#${column}`;
    console.log([...lines, `Replay it with: lagroom simulate fire --link ${JSON.stringify(link)}`].join("\n"));
  });

function describeDelays({ format, trace, replies, lost, medianRttMs, notes }: DelayRecording): string[] {
  const width = Math.min(WIDTH, trace.timesMs.length);
  const peaksMs = new Array<number>(width).fill(NaN);
  const losses = new Array<string>(width).fill(" ");
  trace.delaysMs.forEach((ms, i) => {
    const at = columnOf(trace.timesMs[i]!, trace.periodMs, width);
    if (ms === null) losses[at] = "x";
    else peaksMs[at] = Math.max(peaksMs[at] || 0, 2 * ms);
  });
  const largestMs = Math.max(...peaksMs.filter(Number.isFinite));
  return [
    `${format === "ping" ? "Ping log" : "Table"}, ${duration(trace.periodMs)}: ${replies} replies, ${lost} lost`,
    `Round trip: median ${round(medianRttMs)} ms, largest ${round(largestMs)} ms`,
    "",
    sparkline(peaksMs, largestMs),
    ...(lost > 0 ? [`${losses.join("")}  x: lost`] : []),
    "",
    ...notes,
    "Each direction gets half of each round trip. The trace repeats when it ends.",
  ];
}

function describeCapacity({ trace, chances, meanKbps, longestGapMs }: CapacityRecording): string[] {
  const periodMs = trace.timesMs.at(-1)!;
  const counts = new Array<number>(WIDTH).fill(0);
  for (const ms of trace.timesMs) counts[columnOf(ms, periodMs, WIDTH)]!++;
  return [
    `mahimahi file, ${duration(periodMs)}: ${chances} chances to deliver 1500 bytes`,
    `Capacity: mean ${meanKbps} kbit/s, longest gap ${longestGapMs} ms`,
    "",
    sparkline(counts, Math.max(...counts)),
    "",
    "It has no delay of its own. The trace repeats when it ends.",
  ];
}

function columnOf(ms: number, periodMs: number, width: number): number {
  return Math.min(width - 1, Math.floor((ms * width) / periodMs + 1e-6));
}

function sparkline(values: number[], largest: number): string {
  return values.map((value) => BARS[Math.round(((BARS.length - 1) * value) / (largest || 1))] ?? " ").join("");
}

function round(value: number): number {
  return Number(value.toFixed(2));
}

function duration(ms: number): string {
  return ms < 7_200_000 ? `${round(ms / 1000)} s` : `${round(ms / 3_600_000)} h`;
}

import { appendFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { SingleBar } from "cli-progress";
import Table from "cli-table3";
import { Command } from "commander";
import { LagroomError, quote } from "../core/error.ts";
import { literal } from "../core/literal.ts";
import type { SimulateOptions, Simulation } from "../loadtest/simulate/simulate.ts";
import { collect, filePath, keepStdoutClean, whole } from "./arguments.ts";
import { GAME_HELP } from "./games.ts";

interface Flags extends Pick<SimulateOptions, "preset" | "netcode" | "scheme" | "seating" | "seats" | "seed"> {
  trials: number;
  link?: string[];
  rule?: string[];
  skill?: string[];
  views?: string;
  json?: boolean;
}

function rule(text: string): [string, unknown] {
  const [, name, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new LagroomError(`Write --rule as NAME=VALUE, not ${quote(text)}.`);
  return [name, literal(value)];
}

/** A measure is NaN where a trial has none, such as a lap time without a lap. */
function meanOfKnown(values: number[]): number {
  const known = values.filter((value) => !Number.isNaN(value));
  return known.reduce((sum, value) => sum + value, 0) / known.length;
}

function table({ game, netcode, trials }: Simulation): string {
  const names = [...new Set(trials.flatMap((trial) => Object.keys(trial)))];
  const show = (value: unknown): string =>
    Array.isArray(value)
      ? value.map(show).join(" / ")
      : typeof value === "number"
        ? Number.isNaN(value)
          ? "-"
          : String(Number(value.toFixed(3)))
        : value
          ? "yes"
          : "no";
  const mean = (values: unknown[]): unknown => {
    const [first] = values;
    if (!Array.isArray(first)) return meanOfKnown(values.map(Number));
    // Lists of different lengths, such as each rally's strokes, have no mean place by place.
    const lists = values as unknown[][];
    if (lists.some((list) => list?.length !== first.length)) return NaN;
    return first.map((_, i) => mean(lists.map((list) => list[i])));
  };
  const rows = new Table({
    head: ["trial", ...names],
    style: { head: [], border: [], compact: true },
    colAligns: ["trial", ...names].map(() => "right"),
  });
  rows.push(...trials.map((trial, i) => [i + 1, ...names.map((name) => show(trial[name]))]));
  if (trials.length > 1) rows.push(["mean", ...names.map((name) => show(mean(trials.map((trial) => trial[name]))))]);
  return `${game}, ${netcode} netcode, simulated players\n${rows.toString()}`;
}

export const simulateCommand = new Command("simulate")
  .description("have bots play a game in virtual time")
  .argument("<game>", GAME_HELP)
  .option("--preset <name>", "links, seated as the paper did; see `lagroom presets`")
  .option("--seating <seating>", "hosted (default), or dedicated to give every seat the preset's link")
  .option(
    "--link <link>",
    "once for all or once for each seat: a preset, a one-way delay in ms, a JSON profile or a trace file",
    collect,
  )
  .option("--netcode <netcode>", "adaptive (default), or the paper's: reference")
  .option("--scheme <name>", "a sync scheme, instead of the netcode's own")
  .option("--seats <n>", "how many play, where the game allows a choice", whole)
  .option("--rule <name=value>", "one of the game's own options", collect)
  .option("--skill <name>", "the bots' skill, once for all or once for each seat", collect)
  .option("--datagrams", "give each client a datagram channel beside its WebSocket")
  .option("--trials <n>", "how many trials", whole, 1)
  .option("--seed <n>", "the same seed gives the same output", whole, 1)
  .option("--views <file>", "write what every client drew, as CSV", filePath)
  .option("--json", "print one JSON value")
  .action(async (game: string, { link, rule: rules, skill, views, json, ...options }: Flags) => {
    keepStdoutClean();
    // Each trial leaves its frames as garbage, and V8 would let the heap grow fourfold before it collects them.
    setFlagsFromString("--heap-growing-percent=50");
    // Optimising Rapier's WebAssembly takes 130 MB, and as much time as it saves.
    setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
    const { linkFromText } = await import("../impairment/index.ts");
    const { simulate } = await import("../loadtest/simulate/simulate.ts");
    const { viewRows, VIEWS_HEADER } = await import("../loadtest/simulate/views.ts");
    const bar = new SingleBar({
      format: "{bar} {value}/{total} trials",
      clearOnComplete: true,
      fps: Infinity,
      forceRedraw: true,
    });
    const shown = process.stderr.isTTY;
    if (shown) bar.start(options.trials, 0);
    const result = await simulate({
      game,
      ...options,
      ...(link && { links: link.map((text) => linkFromText(text)) }),
      rules: Object.fromEntries((rules ?? []).map(rule)),
      skills: skill,
      onTrial(record, trial) {
        if (views && trial === 1) writeFileSync(views, VIEWS_HEADER);
        if (views) appendFileSync(views, viewRows(record, trial));
        if (shown) bar.update(trial);
      },
    }).finally(() => bar.stop());
    process.stdout.write(`${json ? JSON.stringify(result) : table(result)}\n`);
  });

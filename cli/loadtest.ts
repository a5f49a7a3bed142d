import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { LagroomError } from "../core/error.ts";
import type { LoadResult } from "../loadtest/load/result.ts";
import type { SearchOptions } from "../loadtest/load/search.ts";
import { collect, keepStdoutClean, whole } from "./arguments.ts";
import { GAME_HELP } from "./games.ts";

interface Flags extends Omit<SearchOptions, "game"> {
  duration?: number;
  ramp?: number;
  preset?: string[];
  link?: string[];
  limit?: string[];
  search?: boolean;
  report?: string;
  json?: boolean;
}

function amount(text: string): number {
  if (!/^\d*\.?\d+$/.test(text.trim())) throw new InvalidArgumentError("It must be a number, such as 30 or 0.5.");
  return Number(text);
}

function jsonObject(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('It must be JSON, such as {"token":"abc"}.');
  }
}

function weighted(text: string): { link: string; weight: number } {
  const [, link = text, weight = 1] = /^(.*)[:=]\s*(\d*\.?\d+)%?\s*$/s.exec(text) ?? [];
  return { link: link.trim(), weight: Number(weight) };
}

/** A report that cannot be written should fail before the run, not after it. */
function checkWritable(file: string): void {
  const found = statSync(file, { throwIfNoEntry: false });
  if (found?.isDirectory()) throw new LagroomError(`${file} is a folder. Give --report a file, such as load.html.`);
  accessSync(found ? file : dirname(file), constants.W_OK);
}

export const loadtestCommand = new Command("loadtest")
  .description("have bots play on a server over real sockets, and measure how it holds up")
  .argument("<game>", `${GAME_HELP}; or, with --script, the name of your own room`)
  .option("--url <url>", "the server; default: a local one, in a process of its own")
  .option("--room <name>", "the room's name on that server, if it is not the game's")
  .option("--script <file>", "your own bot")
  .option("--rooms <n>", "how many rooms (default 10); with --search, where to start", whole)
  .option("--light", "fill all but a few rooms with light clients, which replay what bots played")
  .option("--full-rooms <n>", "the rooms that keep full bots, to judge the play (default 2); implies --light", whole)
  .option("--clients <n>", "bots in each room; default: its seats", whole)
  .option("--duration <seconds>", "how long to play after the ramp (default 30)", amount)
  .option("--ramp <seconds>", "the time over which rooms open; default: 20 rooms a second", amount)
  .option("--churn <n>", "how often a minute each room replaces a bot, or itself", amount)
  .option("--workers <n>", "how many processes play the bots", whole)
  .option("--preset <name[:weight],...>", "the bots' links, or a mix of them; see `lagroom presets`", collect)
  .option("--link <link[:weight]>", "adds a one-way delay in ms, a JSON profile or a trace file to the mix", collect)
  .option("--seating <seating>", "hosted (default), or dedicated to give every seat the preset's link")
  .option("--datagrams", "give the bots, and a local server, the datagram channel")
  .option("--join-options <json>", "sent with each create and join", jsonObject)
  .option("--vitals <url>", "where the server serves lagroomVitals()")
  .option("--limit <figure=most>", "sets the exit code, as in extraTripMs.p99=50 or 'trials>=1'", collect)
  .option("--search", "find the most rooms that stay within the limits")
  .addOption(
    new Option("--max-rooms <n>", "the most that a search tries (default 1000)")
      .argParser(whole)
      .implies({ search: true }),
  )
  .option("--seed <n>", "for the bots and their links", whole)
  .option("--report <file>", "write an HTML report with plots")
  .option("--json", "print one JSON value")
  .action(async (game: string, flags: Flags) => {
    const { duration, ramp, preset = [], link = [], limit, search: searching, maxRooms, report, json, ...rest } = flags;
    keepStdoutClean();
    const interrupt = new AbortController();
    for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => interrupt.abort());
    const { linkFromText, presetName } = await import("../impairment/index.ts");
    const { loadTest } = await import("../loadtest/load/run.ts");
    const { searchRooms } = await import("../loadtest/load/search.ts");
    const { liveView, resultText, searchText } = await import("../loadtest/load/terminal.ts");
    const links = [
      ...preset
        .flatMap((list) => list.split(","))
        .map(weighted)
        .map((it) => ({ ...it, link: presetName(it.link) })),
      ...link.map(weighted).map((it) => ({ ...it, link: linkFromText(it.link) })),
    ];
    const options = { game, ...rest, durationS: duration, rampS: ramp, links, limits: limit };
    if (report) checkWritable(report);

    const view = liveView(process.stderr);
    const hooks = { signal: interrupt.signal, onMoment: view.onMoment };
    const search = searching ? await searchRooms({ ...options, maxRooms }, hooks) : undefined;
    const best = search?.runs.find(({ rooms }) => rooms === search.mostRooms) ?? search?.runs.at(-1);
    const result: LoadResult = best ?? (await loadTest(options, hooks));
    view.clear();

    const text = [resultText(result), ...(search ? [searchText(search)] : [])].join("\n\n");
    process.stdout.write(`${json ? JSON.stringify({ ...result, search }) : text}\n`);
    if (report) {
      const { loadReport } = await import("../loadtest/load/report.ts");
      writeFileSync(report, loadReport(result, search));
    }
    const judged = limit !== undefined || searching;
    process.exitCode = interrupt.signal.aborted ? 130 : judged && !result.valid ? 2 : result.passed ? 0 : 1;
  });

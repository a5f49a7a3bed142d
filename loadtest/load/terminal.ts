import { stripVTControlCharacters } from "node:util";
import Table from "cli-table3";
import { createLogUpdate } from "log-update";
import type { LoadResult } from "./result.ts";
import type { LoadHooks } from "./run.ts";
import type { Search } from "./search.ts";
import { facts, heading, momentLine, type Rows, searchRows, searchVerdict, timeRows, verdicts } from "./words.ts";

function grid({ head, rows }: Rows): string {
  const colAligns = head.map((_, i) => (i === 0 ? "left" : "right"));
  const table = new Table({ head, colAligns, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}

/** Errors' messages come from the server, which must not get to steer the terminal. */
const figures = (result: LoadResult): string =>
  stripVTControlCharacters([heading(result), grid(timeRows(result)), ...facts(result)].join("\n"));

export function resultText(result: LoadResult): string {
  return [figures(result), ...verdicts(result).map(({ text }) => text)].join("\n");
}

export function searchText(search: Search): string {
  return `${grid(searchRows(search))}\n${searchVerdict(search)}`;
}

/** Redraws the figures so far on a terminal, and writes a line a second to anything else. */
export function liveView(stream: NodeJS.WriteStream): { onMoment: LoadHooks["onMoment"]; clear(): void } {
  if (!stream.isTTY) return { onMoment: (moment) => stream.write(`${momentLine(moment)}\n`), clear() {} };
  const draw = createLogUpdate(stream, { showCursor: true });
  return { onMoment: (moment, soFar) => draw(`${figures(soFar())}\n\n${momentLine(moment)}`), clear: draw.clear };
}

import { CsvError, parse as parseCsv } from "csv-parse/sync";
import { LagroomError, quote } from "../../core/error.ts";
import { median } from "../median.ts";
import { type Cell, clockTimesOf, DAY_MS, isClock, numbersOf, unitMsOf, words } from "./cells.ts";
import { checkCount, checkedRtt, gaps, lineError, type RoundTrips } from "./samples.ts";

const DELIMITERS = ["\t", ";", "|", ",", " "];
const DELAY_NAME = /\b(delay|rtt|latency|ping|lag|round ?trip|response|owd|one ?way)/;
const ONE_WAY_NAME = /\b(owd|one ?way)/;
/** The first pattern that fits a column wins, so a time beats a date. */
const TIME_NAMES = [/time|^t\b|elapsed|^ts\b/, /date|^(s|secs?|seconds?|ms)$/];
const LOST = /^(|-+|[–—*?x]|-1|#?n\/?a|nan|null|none|inf|lost|loss|drop(ped)?|time(d)? ?-?out)$/i;
/** A comment or a total, but not a spreadsheet's error such as #REF!. */
const REMARK = /^(#(?![a-z/0]+[!?]$|n\/a$)|(total|sum|mean|average|median)\b)/i;
const TITLE_LINES = 50;

interface Layout {
  /** The index of the first line of data. */
  start: number;
  delimiter: string;
  names: string[];
  time: number;
  delay: number;
}

export function namesDelay(line: string): boolean {
  return DELAY_NAME.test(words(line));
}

/** A table of time and delay, with a header or as two bare columns. */
export function parseTable(lines: string[]): RoundTrips {
  const { start, delimiter, names, time, delay } = layoutOf(lines);
  const header = lines[start - 1]?.trim();
  const rows = split(lines.slice(start), delimiter, start)
    .map((cells, i) => ({ cells, index: start + i }))
    .filter(({ cells, index }) => cells.some(Boolean) && lines[index]!.trim() !== header)
    .filter(({ cells }) => !REMARK.test(cells[0]!));
  // A row of units may stand under the header.
  const first = rows[0]?.cells ?? ["0"];
  const units = !/\d/.test(first.join()) && (time >= 0 || first.some(unitMsOf));
  const unitCells = units ? rows.shift()!.cells : [];
  const titleOf = (at: number): string => `${names[at]} ${unitCells[at] ?? ""}`;
  checkCount(rows.length);
  const wide = rows.find(({ cells }) => cells.slice(names.length).some(Boolean));
  if (wide) throw lineError(wide.index, `it has more than the ${names.length} columns of the table's first line.`);
  const column = (at: number): Cell[] => rows.map(({ cells, index }) => ({ text: cells[at] ?? "", index }));

  const oneWay = ONE_WAY_NAME.test(words(names[delay]!));
  const notes = [`Column ${quote(names[delay])} is read as ${oneWay ? "one way" : "a round trip"}.`];
  const rttsMs = delaysOf(column(delay), titleOf(delay), delimiter, oneWay ? 2 : 1);
  if (time < 0) notes.push("There is no time column, so rows are taken to be 1 s apart.");
  const timesMs = time < 0 ? rows.map((_, i) => 1000 * i) : timesOf(column(time), titleOf(time), delimiter, notes);
  const order = timesMs.map((_, i) => i).sort((a, b) => timesMs[a]! - timesMs[b]!);
  return { timesMs: order.map((i) => timesMs[i]! - timesMs[order[0]!]!), rttsMs: order.map((i) => rttsMs[i]!), notes };
}

/** One record for each line. */
function split(lines: string[], delimiter: string, firstIndex: number): string[][] {
  const spaced = (line: string): string =>
    line
      .trim()
      .replace(/\s+(?=[([]|ms\b(?!\S*[([]))/g, "")
      .replace(/\s+/g, " ");
  // The parser is slow over a day's rows, and only quotes around more than a number need it.
  return lines.map((line, i) => {
    const text = (delimiter === " " ? spaced(line) : line).replace(/(?<=^|[,;\t])"([\d.:-]*)"(?=$|[,;\t])/g, "$1");
    if (!text.includes('"')) return text.split(delimiter).map((cell) => cell.trim());
    try {
      const [cells = [""]] = parseCsv(text, { delimiter, relax_quotes: true, trim: delimiter !== " " });
      return cells.map((cell) => cell.trim());
    } catch (error) {
      throw error instanceof CsvError ? lineError(firstIndex + i, `a quote is not closed in ${quote(line)}.`) : error;
    }
  });
}

function layoutOf(lines: string[]): Layout {
  const isData = (line: string): boolean => /^[\s"|]*-?\d/.test(line) && !namesDelay(line);
  const top = lines.slice(0, TITLE_LINES).map((line) => {
    const delimiter = DELIMITERS.find((mark) => line.trim().includes(mark)) ?? ";";
    return { line, delimiter };
  });
  const headers = top.flatMap(({ line, delimiter }, index) => {
    if (!namesDelay(line)) return [];
    const names = split([line.replace(/^\s*#/, "")], delimiter, index)[0]!;
    const next = lines.slice(index + 1, index + TITLE_LINES).find((other) => /\d/.test(other)) ?? "";
    // A title may name the delay too, but it has not the shape of the rows below it.
    const fits = split([next], delimiter, index)[0]!.length === names.length || delimiter !== " ";
    return fits ? [{ start: index + 1, delimiter, names }] : [];
  });
  const laidOut = headers.map((header) => ({ ...header, ...columnsOf(header.names) }));
  const timed = laidOut.filter(({ time }) => time >= 0);
  const firstData = top.findIndex(({ line }, i) => isData(line) && i >= (timed[0]?.start ?? 0));
  const above = ({ start }: Layout): boolean => firstData < 0 || start <= firstData;
  const named = timed.findLast(above) ?? laidOut.findLast((it) => above(it) && it.names.length === 1);
  if (named) {
    const rivals = named.names.filter(namesDelay);
    if (rivals.length === 1) return named;
    throw lineError(named.start - 1, `columns ${rivals.map(quote).join(", ")} could each be the delay. Keep one.`);
  }

  const first = top[firstData];
  const width = first ? split([first.line], first.delimiter, firstData)[0]!.filter(Boolean).length : 0;
  if (first && width === 2) {
    const untimed = laidOut.findLast((it) => above(it) && it.names.length === 2 && it.start === firstData);
    const bare = { start: firstData, delimiter: first.delimiter, names: ["1", "2"], time: 0, delay: 1 };
    return untimed ?? bare;
  }
  throw new LagroomError(
    `It is not ping output, a mahimahi file, or a table whose header names a time and a delay, such as "time_ms,rtt_ms". ` +
      `It begins ${quote(lines.find((line) => line.trim()))}.`,
  );
}

function columnsOf(names: string[]): { time: number; delay: number } {
  const times = TIME_NAMES.map((pattern) => names.findIndex((name) => pattern.test(words(name)) && !namesDelay(name)));
  return { time: times.find((at) => at >= 0) ?? -1, delay: names.findIndex(namesDelay) };
}

function delaysOf(cells: Cell[], name: string, delimiter: string, trips: number): (number | null)[] {
  const unitMs = unitMsOf(name) ?? 1;
  return numbersOf(cells, delimiter).map((value, i) => {
    const { text, index } = cells[i]!;
    if (LOST.test(text)) return null;
    if (value >= 0) return checkedRtt(trips * value * ((/\D$/.test(text) && unitMsOf(text)) || unitMs), index);
    throw lineError(index, `the delay is ${quote(text)}. Give a number from 0, or leave it empty for a lost sample.`);
  });
}

function timesOf(cells: Cell[], name: string, delimiter: string, notes: string[]): number[] {
  const clock = isClock(cells[0]?.text ?? "");
  const values = clock ? clockTimesOf(cells) : numbersOf(cells, delimiter);
  const bad = cells[values.findIndex((value) => !Number.isFinite(value))];
  if (bad) throw lineError(bad.index, `the time is ${quote(bad.text)}. Give a number or a time of day.`);
  if (clock) return values;
  let unitMs = unitMsOf(name) ?? unitMsOf(cells[0]?.text ?? "");
  if (unitMs === undefined) {
    unitMs = likelyUnitMs(values);
    notes.push(`Times have no unit, and look like steps of ${unitMs} ms. If not, name the column time_s or time_ms.`);
  }
  return values.map((value) => Math.round((value - values[0]!) * unitMs * 1000) / 1000);
}

/** A Unix time shows its unit by its size. Otherwise, samples are far likelier 1 s apart than 1 ms. */
function likelyUnitMs(values: number[]): number {
  const [first = 0] = values;
  if (first > 1e9) return 1000 / 1000 ** Math.floor(Math.log10(first / 1e9) / 3);
  const step = Math.abs(median(gaps(values)));
  // A spreadsheet keeps a date as the days since 1900.
  if (first > 30_000 && first < 80_000 && step < 0.001) return DAY_MS;
  return step < 10 ? 1000 : 1;
}

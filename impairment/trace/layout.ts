// Finds a table's header, and its columns of time and delay.
import { LagroomError, quote } from "../../core/error.ts";
import { words } from "./cells.ts";
import { split } from "./rows.ts";
import { lineError } from "./samples.ts";

const DELIMITERS = ["\t", ";", "|", ",", " "];
const DELAY_NAME = /\b(delay|rtt|latency|ping|lag|round ?trip|response|owd|one ?way)/;
/** Something else about the pings, as in `ping_drop_rate`, `rtt_jitter` and `response_code`. */
const OTHER_MEASURE = /\b(drop|loss|lost|jitter|ipdv|vari?(ation|ance)?|std|stdd?ev|deviation)\b/;
const OTHER_THING = /\b(rate|count|id|seq|number|no|status|code|size|bytes|ttl|host|target|address|ip|timestamp)$/;
/** The first pattern that fits a column wins, so a time beats a date. */
const TIME_NAMES = [/time(?! ?out|d out| ?zone)|^t\b|elapsed|^ts\b/, /date|^(s|secs?|seconds?|ms)$/];
const TITLE_LINES = 50;

export interface Layout {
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

function isDelay(name: string): boolean {
  const plain = words(name.replace(/\(.*\)/, ""));
  return namesDelay(name) && !OTHER_MEASURE.test(plain) && !OTHER_THING.test(plain);
}

function delimiterOf(line: string): string {
  const unquoted = line.replace(/"[^"]*"/g, "x").trim();
  return DELIMITERS.find((mark) => unquoted.includes(mark)) ?? ";";
}

/** Whether the text has a header of time and delay, with a row of the same width under it. */
export function hasHeader(lines: string[]): boolean {
  const top = lines.slice(0, TITLE_LINES).filter((line) => line.trim());
  return top.some((line, i) => {
    const delimiter = delimiterOf(line);
    const names = line.split(delimiter);
    if (delimiter === " " || /\d/.test(line) || top[i + 1]?.split(delimiter).length !== names.length) return false;
    const { time, delay } = columnsOf(names, isDelay);
    return time >= 0 && delay >= 0;
  });
}

/** `column` is the name that the user gave for the delay. */
export function layoutOf(lines: string[], column?: string): Layout {
  // A header that is split at spaces loses the one before a unit.
  const key = (name: string): string => words(name).replaceAll(" ", "");
  const wanted = column === undefined ? isDelay : (name: string): boolean => key(name) === key(column);
  const isData = (line: string): boolean => /^[\s"|]*-?\d/.test(line) && !namesDelay(line);
  const top = lines.slice(0, TITLE_LINES).map((line) => ({ line, delimiter: delimiterOf(line) }));
  const headers = top.flatMap(({ line, delimiter }, index) => {
    if (column === undefined ? !namesDelay(line) : !key(line).includes(key(column))) return [];
    const names = split([line.replace(/^\s*#/, "")], delimiter, index)[0]!;
    const next = lines.slice(index + 1, index + TITLE_LINES).find((other) => /\d/.test(other)) ?? "";
    // A title may name the delay too, but it has not the shape of the rows below it.
    const fits = delimiter !== " " || split([next], delimiter, index)[0]!.length === names.length;
    return fits ? [{ start: index + 1, delimiter, names }] : [];
  });
  const laidOut = headers
    .map((header) => ({ ...header, ...columnsOf(header.names, wanted) }))
    .filter(({ delay }) => delay >= 0);
  const timed = laidOut.filter(({ time }) => time >= 0);
  const firstData = top.findIndex(({ line }, i) => isData(line) && i >= (timed[0]?.start ?? 0));
  const above = ({ start }: Layout): boolean => firstData < 0 || start <= firstData;
  const named =
    timed.findLast(above) ?? laidOut.findLast((it) => above(it) && (it.names.length === 1 || column !== undefined));
  if (named) {
    const rivals = named.names.filter(wanted);
    if (rivals.length === 1) return named;
    const mend = column === undefined ? "Name one, with --column NAME, or as FILE#NAME in a link" : "Rename one";
    throw lineError(named.start - 1, `columns ${rivals.map(quote).join(", ")} could each be the delay. ${mend}.`);
  }
  const header = top.slice(0, Math.max(0, firstData)).findLast(({ line }) => line.trim())?.line;
  if (column !== undefined) {
    const found = header ? `Its header is ${quote(header)}.` : "It has no header.";
    throw new LagroomError(`It has no column ${quote(column)}. ${found}`);
  }

  const first = top[firstData];
  const width = first ? split([first.line], first.delimiter, firstData)[0]!.filter(Boolean).length : 0;
  if (first && width === 2) {
    const untimed = laidOut.findLast((it) => above(it) && it.names.length === 2 && it.start === firstData);
    const bare = { start: firstData, delimiter: first.delimiter, names: ["1", "2"], time: 0, delay: 1 };
    const other = headers.find((it) => it.names.length === 2 && it.start === firstData)?.names.find(namesDelay);
    if (untimed || !other) return untimed ?? bare;
    throw lineError(
      firstData - 1,
      `column ${quote(other)} does not seem to be a delay. If it is, name it with --column.`,
    );
  }
  throw new LagroomError(
    `It is not ping output, a mahimahi file, or a table whose header names a time and a delay, such as "time_ms,rtt_ms". ` +
      `It begins ${quote(lines.find((line) => line.trim()))}.`,
  );
}

function columnsOf(names: string[], wanted: (name: string) => boolean): { time: number; delay: number } {
  const free = (name: string): boolean => !wanted(name) && !isDelay(name);
  const times = TIME_NAMES.map((pattern) => names.findIndex((name) => pattern.test(words(name)) && free(name)));
  return { time: times.find((at) => at >= 0) ?? -1, delay: names.findIndex(wanted) };
}

import { quote } from "../../core/error.ts";
import { lineError } from "./samples.ts";

/** A table's cell, and the index of its line. */
export interface LineCell {
  text: string;
  index: number;
}

export const DAY_MS = 86_400_000;
const UNIT = /(?<![a-zµμ])(ns|[uµμ]s(?:ec)?|micros\w*|ms(?:ec)?|millis\w*|s|secs?|seconds?|min|minutes?)(?![a-z])/;
const GROUPED = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const POINT_GROUPED = /^[1-9]\d{0,2}(\.\d{3})+$/;
const ISO_DATE = /^\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:/;
const CLOCK = /(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]m)?/i;

/** A column's name in lower-case words: `delayMs` and `DELAY_MS` are both `delay ms`. */
export function words(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
}

/** The milliseconds in the unit that a column's name or a cell states. */
export function unitMsOf(text: string): number | undefined {
  const unit = UNIT.exec(words(text))?.[1];
  if (!unit) return undefined;
  if (unit === "ns") return 1e-6;
  if (/^([uµμ]|micro)/.test(unit)) return 1e-3;
  return unit.startsWith("s") ? 1000 : unit.startsWith("min") ? 60_000 : 1;
}

/** A column's numbers, with NaN for a cell that holds none. The column as a whole says what a comma means. */
export function numbersOf(cells: LineCell[], delimiter: string): number[] {
  const bare = cells.map(({ text }) => text.replace(/[\s'’]|[a-zµμ]+$/gi, "").replace("−", "-"));
  const commas = bare.filter((text) => text.includes(","));
  const decimalComma = delimiter === ";" ? commas.length > 0 : commas.some((text) => !GROUPED.test(text));
  const decimalPoint = commas.some((text) => /,.*[,.]/.test(text) && GROUPED.test(text));
  const points = bare.filter((text) => text.includes("."));
  const unclearComma = !decimalComma && !decimalPoint && points.length === 0;
  const pointsMayGroup = /[;\t]/.test(delimiter) && points.every((text) => POINT_GROUPED.test(text));
  const unclearPoint = pointsMayGroup && commas.length === 0 && bare.some((text) => /^\d+$/.test(text));
  const unclear = (unclearComma && commas[0]) || (unclearPoint && points[0]);
  if (unclear) {
    const { text, index } = cells[bare.indexOf(unclear)]!;
    throw lineError(
      index,
      `the mark in ${quote(text)} could be for decimals or thousands. Write it as 1234 or 1.2340.`,
    );
  }
  return bare.map((text) => {
    const swap = decimalComma && !decimalPoint && (text.includes(",") || POINT_GROUPED.test(text));
    const plain = swap ? text.replaceAll(".", "").replace(",", ".") : text.replaceAll(",", "");
    return plain === "" ? NaN : Number(plain);
  });
}

export function isClock(text: string): boolean {
  return CLOCK.test(text);
}

/** Dates and times of day in ms. Only an ISO date is read, as others are ambiguous: there midnight is inferred. */
export function clockTimesOf(cells: LineCell[]): number[] {
  let lastMs: number | undefined;
  return cells.map(({ text }) => {
    if (ISO_DATE.test(text)) return Date.parse(text.replace(",", "."));
    const [, hours, minutes, seconds = "0", half] = CLOCK.exec(text) ?? [];
    const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
    const ms = 1000 * (3600 * hour + 60 * Number(minutes) + Number(seconds.replace(",", ".")));
    return (lastMs = ms + DAY_MS * Math.round(((lastMs ?? ms) - ms) / DAY_MS));
  });
}

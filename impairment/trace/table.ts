import { LagroomError, quote } from "../../core/error.ts";
import { median } from "../median.ts";
import { type LineCell, clockTimesOf, DAY_MS, isClock, numbersOf, unitMsOf, words } from "./cells.ts";
import { layoutOf } from "./layout.ts";
import { joinQuoted, split } from "./rows.ts";
import { checkCount, checkedRtt, gaps, lineError, type RoundTrips } from "./samples.ts";

const ONE_WAY_NAME = /\b(owd|one ?way)/;
/** A column that says whether the sample was lost, or what share of it was. */
const LOSS_NAME = /^(is )?(lost|dropped|timed ?out|timeout)$|\b(drop|loss) (rate|ratio|fraction)$/;
const LOSS_PERCENT_NAME = /(drop|loss).*(%|percent|pct)/i;
const LOST = /^(|-+|[–—*?x]|-1|#?n\/?a|nan|null|none|inf|lost|loss|drop(ped)?|time(d)? ?-?out)$/i;
/** A comment or a total, but not a spreadsheet's error such as #REF!. */
const REMARK = /^(#(?![a-z/0]+[!?]$|n\/a$)|(total|sum|mean|average|median)\b)/i;

/** A table of time and delay, with a header or as two bare columns. `delayName` chooses the column of delays. */
export function parseTable(text: string[], delayName?: string): RoundTrips {
  const lines = joinQuoted(text);
  const { start, delimiter, names, time, delay } = layoutOf(lines, delayName);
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
  if (rows.length === 0) throw new LagroomError("It has a header, but no rows.");
  checkCount(rows.length);
  const wide = rows.find(({ cells }) => cells.slice(names.length).some(Boolean));
  if (wide) throw lineError(wide.index, `it has more than the ${names.length} columns of the table's first line.`);
  const column = (at: number): LineCell[] => rows.map(({ cells, index }) => ({ text: cells[at] ?? "", index }));

  const oneWay = ONE_WAY_NAME.test(words(names[delay]!));
  const notes = [`Column ${quote(names[delay])} is read as ${oneWay ? "one way" : "a round trip"}.`];
  const rttsMs = delaysOf(column(delay), titleOf(delay), delimiter, oneWay ? 2 : 1);
  names.forEach((name, at) => {
    const shares = at === delay ? [] : lossSharesOf(name, () => column(at));
    // Beside a lost sample some loggers repeat the last delay, or give 0.
    shares.forEach((share, i) => share === 1 && (rttsMs[i] = null));
    if (shares.some((share) => share > 0 && share < 1)) notes.push(`Partial loss in ${quote(name)} is not replayed.`);
  });
  if (time < 0) notes.push("There is no time column, so rows are taken to be 1 s apart.");
  const timesMs = time < 0 ? rows.map((_, i) => 1000 * i) : timesOf(column(time), titleOf(time), delimiter, notes);
  const order = timesMs.map((_, i) => i).sort((a, b) => timesMs[a]! - timesMs[b]!);
  return { timesMs: order.map((i) => timesMs[i]! - timesMs[order[0]!]!), rttsMs: order.map((i) => rttsMs[i]!), notes };
}

/** Each row's loss from 0 to 1, if the column holds that. */
function lossSharesOf(name: string, cells: () => LineCell[]): number[] {
  const all = LOSS_PERCENT_NAME.test(name) ? 100 : LOSS_NAME.test(words(name)) ? 1 : undefined;
  if (!all) return [];
  const shares = cells().map(({ text }) => (/^(true|yes)/i.test(text) ? 1 : parseFloat(text.replace(",", ".")) / all));
  return shares.some((share) => share > 1) ? [] : shares;
}

function delaysOf(cells: LineCell[], name: string, delimiter: string, trips: number): (number | null)[] {
  const unitMs = unitMsOf(name) ?? 1;
  return numbersOf(cells, delimiter).map((value, i) => {
    const { text, index } = cells[i]!;
    if (LOST.test(text)) return null;
    if (value >= 0) return checkedRtt(trips * value * ((/\D$/.test(text) && unitMsOf(text)) || unitMs), index);
    throw lineError(index, `the delay is ${quote(text)}. Give a number from 0, or leave it empty for a lost sample.`);
  });
}

function timesOf(cells: LineCell[], name: string, delimiter: string, notes: string[]): number[] {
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
  // A date as a number of days has too few digits for parts of a millisecond.
  const parts = unitMs === DAY_MS ? 1 : 1000;
  return values.map((value) => Math.round((value - values[0]!) * unitMs * parts) / parts);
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

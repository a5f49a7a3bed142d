import { CsvError, parse as parseCsv } from "csv-parse/sync";
import { quote } from "../../core/error.ts";
import { lineError } from "./samples.ts";

const OPENS = /(?:^|[,;\t|]) *"(?:[^"]|"")*$/;
const CLOSES = /^(?:[^"]|"")*" *(?:$|[,;\t|])/;
const MOST_LINES_IN_A_CELL = 100;

const hasOddQuotes = (line: string): boolean => line.includes('"') && line.split('"').length % 2 === 0;

/** Puts a row whose quoted cell has line breaks on its first line. The others are left empty, so lines keep their numbers. */
export function joinQuoted(given: string[]): string[] {
  const lines = [...given];
  for (let first = 0; first < lines.length; first++) {
    let row = lines[first]!;
    if (!hasOddQuotes(row) || !OPENS.test(row)) continue;
    for (let last = first + 1; last < Math.min(lines.length, first + MOST_LINES_IN_A_CELL); last++) {
      const line = lines[last]!;
      row += ` ${line}`;
      if (!line.replaceAll('""', "").includes('"')) continue;
      if (!CLOSES.test(line)) break;
      // The line may close one cell and open another.
      if (!hasOddQuotes(line)) continue;
      lines.fill("", first + 1, last + 1)[first] = row;
      break;
    }
  }
  return lines;
}

/** One record for each line. */
export function split(lines: string[], delimiter: string, firstIndex: number): string[][] {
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

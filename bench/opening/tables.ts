// Reads the tables of docs/benchmarks.md back, so that its opening can quote them.

/** One of a section's tables, whose figures are found by the first cells of their row and the head of their column. */
export interface Recorded {
  /** The numbers in a cell, in order. "146 of 146; 0 of 20 agree" has four. */
  numbers(row: string | string[], column: string): number[];
  /** The first number in a cell. */
  number(row: string | string[], column: string): number;
  /** The next cell of each row that starts with these. */
  names(...start: string[]): string[];
}

const cellsOf = (line: string): string[] =>
  line
    .split("|")
    .slice(1, -1)
    .map((cell) => cell.replaceAll("`", "").trim());

/** Finds a table by its section and the start of its title. Whatever is missing throws an error that names it. */
export function recorded(page: string, section: string, title: string): Recorded {
  const missing = (what: string): never => {
    throw new Error(`The opening of docs/benchmarks.md needs ${what} "${title}" in the section "${section}".`);
  };
  const tables = page.split(/^## /m).find((text) => text.startsWith(`${section}\n`)) ?? "";
  const text = tables.split(/^### /m).find((table) => table.startsWith(title)) ?? missing("the table");
  const [head = [], , ...rows] = text.match(/^\|.*/gm)?.map(cellsOf) ?? [];
  const rowsFrom = (start: string[]): string[][] => rows.filter((row) => start.every((cell, i) => row[i] === cell));

  function numbers(row: string | string[], column: string): number[] {
    const cell = rowsFrom([row].flat())[0]?.[head.indexOf(column)];
    return cell?.match(/\d+(\.\d+)?/g)?.map(Number) ?? missing(`a figure for "${String(row)}" under "${column}" in`);
  }
  return {
    numbers,
    number: (row, column) => numbers(row, column)[0]!,
    names: (...start) => rowsFrom(start).map((row) => row[start.length]!),
  };
}

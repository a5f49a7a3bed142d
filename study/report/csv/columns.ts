import { stringify } from "csv-stringify/sync";

export type Value = string | number | boolean | null | undefined;

/** What the dictionary says of a column, and how it is filled. */
export type Column<Row> = [name: string, meaning: string, value: (row: Row) => Value];

/** A file's text, and its columns with their meanings. */
export interface Sheet {
  text: string;
  columns: [name: string, meaning: string][];
}

/** The library looks at the first character alone, but a spreadsheet may trim a cell before it looks. */
const SPACED_FORMULA = /^[\s\p{C}]+[-=+@－＝＋＠]/u;

/**
 * Text that a spreadsheet would run gets an apostrophe first. Some spreadsheets split at a semicolon or a tab, so those
 * are quoted. R and pandas both read `TRUE` and `FALSE`.
 */
export const csv = (rows: Value[][]): string =>
  stringify(rows, {
    escape_formulas: true,
    quoted_match: /[;\t]/,
    cast: {
      boolean: (yes) => (yes ? "TRUE" : "FALSE"),
      string: (text) => (SPACED_FORMULA.test(text) ? `'${text}` : text),
    },
  });

/** The start of a file, or all of it. Without a byte-order mark, Excel does not read it as UTF-8. */
export const csvFile = (rows: Value[][]): string => `\uFEFF${csv(rows)}`;

export function sheet<Row>(rows: readonly Row[], columns: Column<Row>[]): Sheet {
  return {
    text: csvFile([columns.map(([name]) => name), ...rows.map((row) => columns.map(([, , value]) => value(row)))]),
    columns: columns.map(([name, meaning]) => [name, meaning]),
  };
}

import { stringify } from "csv-stringify/sync";

export type Value = string | number | boolean | null | undefined;

/** What the dictionary says of a column, and how it is filled. */
export type Column<Row> = [name: string, meaning: string, value: (row: Row) => Value];

/** A file's text, and its columns with their meanings. */
export interface Sheet {
  text: string;
  columns: [name: string, meaning: string][];
}

/**
 * Text that a spreadsheet would run gets an apostrophe first. Some spreadsheets split at a semicolon or a tab, so those
 * are quoted. R and pandas both read `TRUE` and `FALSE`.
 */
export const csv = (rows: Value[][]): string =>
  stringify(rows, {
    escape_formulas: true,
    quoted_match: /[;\t]/,
    cast: { boolean: (yes) => (yes ? "TRUE" : "FALSE") },
  });

export function sheet<Row>(rows: readonly Row[], columns: Column<Row>[]): Sheet {
  return {
    text: csv([columns.map(([name]) => name), ...rows.map((row) => columns.map(([, , value]) => value(row)))]),
    columns: columns.map(([name, meaning]) => [name, meaning]),
  };
}

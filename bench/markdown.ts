import { markdownTable } from "markdown-table";
import type { Table } from "./benchmark.ts";

export function toMarkdown(tables: Table[]): string {
  const section = ({ title, method, head, rows }: Table): string =>
    `### ${title}\n\n${method}\n\n${markdownTable([head, ...rows.map((row) => row.map(String))])}\n`;
  return tables.map(section).join("\n");
}

/** A figure, marked if it is over its target. */
export const against = (value: number, most: number): string =>
  `${value.toFixed(2)}${value <= most ? "" : " (missed)"}`;

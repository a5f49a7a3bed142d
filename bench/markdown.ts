import { markdownTable } from "markdown-table";
import type { Table } from "./benchmark.ts";

export function toMarkdown(tables: Table[]): string {
  const section = ({ title, method, head, rows }: Table): string =>
    `### ${title}\n\n${method}\n\n${markdownTable([head, ...rows.map((row) => row.map(String))])}\n`;
  return tables.map(section).join("\n");
}

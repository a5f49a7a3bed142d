import { type Content, html, table } from "../plot.ts";

export const folded = (summary: string, content: Content): Content =>
  html`<details>
    <summary>${summary}</summary>
    ${content}
  </details>`;

/** A table of text, and not of numbers. */
export const wordsTable = (head: string[], rows: Content[][]): Content =>
  html`<div class="words">${table(head, rows)}</div>`;

// Static plots, and the one-file HTML page that holds them, for the reports of studies and load tests.
import { plot as draw, type PlotOptions } from "@observablehq/plot";
import { parseHTML } from "linkedom";

/** Markup that is safe to put in a page. Any other value is written as text. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join("");
  return content || content === 0 ? String(content).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`) : "";
}

/** A template whose values stay text, in elements and in quoted attributes. `false` and `undefined` write nothing. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(String.raw({ raw: strings }, ...values.map(render)));
}

/** An Observable Plot as inline SVG, with its title, legend and caption. */
export function plot(options: PlotOptions): Html {
  const page = parseHTML("<!doctype html><html><body></body></html>");
  return new Html(draw({ width: 520, height: 260, ...options, document: page.document }).outerHTML);
}

/** The first column is aligned left, and the others right. */
export function table(head: readonly Content[], rows: readonly (readonly Content[])[]): Html {
  // prettier-ignore
  return html`<table><thead><tr>${head.map((cell) => html`<th>${cell}</th>`)}</tr></thead><tbody>${rows.map(
    (row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  )}</tbody></table>`;
}

const STYLE = new Html(`<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2430; background: #fff; max-width: 1100px; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2rem }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .8rem; border-bottom: 1px solid #dde1e7; text-align: right }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
figure { margin: 0 }
figure h2 { font-size: 1rem; margin: 0 }
figure h3, figcaption, .note { font-size: .85rem; font-weight: normal; color: #5b6472; margin: 0 }
.plots { margin-top: 1rem; display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 440px), 1fr)); gap: 1.5rem }
.good, .bad { padding: .6rem 1rem; border-left: 4px solid #1a7f4b; background: #edf8f1 }
.bad { border-color: #c0392b; background: #fcefed }
</style>`);

/** A whole page that loads nothing. Its classes: `plots` (a grid), `note`, `good` and `bad`. */
export function page(title: string, body: Content): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${STYLE}
      </head>
      <body>
        <h1>${title}</h1>
        ${body}
      </body>
    </html>`.markup;
}

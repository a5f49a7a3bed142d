// Makes the table and the plot that open docs/benchmarks.md, from the sections below them.
import * as Plot from "@observablehq/plot";
import { markdownTable } from "markdown-table";
import { plot } from "../../study/plot.ts";
import { type Headline, headlinesOf } from "./headlines.ts";

/** Two figures within this ratio of each other are called level, since few trials or a busy machine can part them so. */
const LEVEL = 1.25;
const PANEL = { width: 300, height: 84, across: 3 };
const COLOURS = { ours: "#2563c9", others: "#9aa3b0" };

/** The other schemes, the best first. */
const rivalsOf = ({ others, moreIsBetter }: Headline): [name: string, value: number][] =>
  Object.entries(others).sort(([, a], [, b]) => (moreIsBetter ? b - a : a - b));

export function standingOf(headline: Headline): "ahead" | "level" | "behind" {
  const [, best] = rivalsOf(headline)[0]!;
  const { ours, moreIsBetter = false } = headline;
  if (Math.max(ours, best) <= LEVEL * Math.min(ours, best)) return "level";
  return ours > best === moreIsBetter ? "ahead" : "behind";
}

function tableOf(headlines: Headline[]): string {
  const rows = headlines.map((headline) => {
    const { measure, section, ours, unit, note } = headline;
    const [name, best] = rivalsOf(headline)[0]!;
    const standing = standingOf(headline);
    const said = standing === "ahead" ? standing : `**${standing}**`;
    return [`[${measure}](#${section})`, `${ours}${unit}, ${said}`, `${best}${unit}, ${name}`, note];
  });
  return markdownTable([["Measure", "Lagroom", "Best other", "Cost and caveats"], ...rows]);
}

/** Bars for Lagroom and the two best others, on a scale of their own that starts at zero. */
function panelOf(headline: Headline, index: number): string {
  const { measure, ours, unit, moreIsBetter } = headline;
  const bars = [["Lagroom", ours] as const, ...rivalsOf(headline).slice(0, 2)].map(([name, value], row) => ({
    name,
    value,
    row,
  }));
  const { markup } = plot({
    ...PANEL,
    marginTop: 24,
    marginBottom: 8,
    marginLeft: 144,
    marginRight: 64,
    style: { fontSize: "11px" },
    x: { axis: null, domain: [0, Math.max(...bars.map(({ value }) => value))] },
    y: { axis: null, domain: [0, 1, 2], padding: 0.2 },
    marks: [
      Plot.barX(bars, { x: "value", y: "row", fill: ({ row }) => (row === 0 ? COLOURS.ours : COLOURS.others) }),
      Plot.ruleX([0], { stroke: COLOURS.others }),
      Plot.text(bars, { x: 0, y: "row", text: "name", textAnchor: "end", dx: -6 }),
      Plot.text(bars, { x: "value", y: "row", text: ({ value }) => `${value}${unit}`, textAnchor: "start", dx: 4 }),
      Plot.text([`${measure} ${moreIsBetter ? "↑" : "↓"}`], {
        frameAnchor: "top-left",
        dx: -134,
        dy: -16,
        fontSize: 12,
        fontWeight: "bold",
      }),
    ],
  });
  const [x, y] = [(index % PANEL.across) * PANEL.width, Math.floor(index / PANEL.across) * PANEL.height];
  return `<g transform="translate(${x},${y})">${markup}</g>`;
}

function pictureOf(headlines: Headline[]): string {
  const [width, height] = [PANEL.across * PANEL.width, Math.ceil(headlines.length / PANEL.across) * PANEL.height + 22];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" color="#1d2430">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...headlines.map(panelOf),
    `<text x="10" y="${height - 8}" font-family="system-ui, sans-serif" font-size="11" fill="#5b6472">Lagroom and the best other schemes, with simulated or recorded players. ↓ Less is better. ↑ More is better.</text>`,
    "</svg>\n",
  ].join("\n");
}

/** The page with its first table made afresh, and the plot of that table as SVG. */
export function withOpening(page: string): { page: string; picture: string } {
  const headlines = headlinesOf(page);
  return { page: page.replace(/(^\|.*\n)+/m, () => `${tableOf(headlines)}\n`), picture: pictureOf(headlines) };
}

// Draws the README's picture: one throw under both netcodes, as the third player is shown it.
import { writeFileSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import { vec } from "../schema/index.ts";
import { plot } from "../study/plot.ts";
import { recordThrow } from "./throw/record.ts";

const TITLES = { reference: "The paper's netcode", adaptive: "Lagroom" };
const COLOURS = { thrower: "#d1403a", nobody: "#4a5568", catcher: "#2563c9" };

const { seen, delayMs } = await recordThrow();
const panels = (["reference", "adaptive"] as const).map((netcode) => {
  const { frames, step } = seen[netcode];
  const dots = frames.map(({ body: [alongM, heightM], holder }) => ({
    panel: TITLES[netcode],
    alongM,
    heightM,
    colour: COLOURS[holder],
  }));
  const from = vec(...frames[step.frame - 1]!.body, 0);
  return { dots, step: { ...dots[step.frame]!, stepM: step.lengthM, from } };
});
const steps = panels.map(({ step }) => step);
const people = steps.flatMap(({ panel }) => [
  { panel, x: 0, name: "thrower", colour: COLOURS.thrower },
  { panel, x: 3, name: "catcher", colour: COLOURS.catcher },
]);
const svg = plot({
  width: 960,
  height: 340,
  marginTop: 50,
  marginBottom: 60,
  style: { background: "white", color: "#1d2430", font: "14px system-ui, sans-serif" },
  fx: { domain: Object.values(TITLES), label: null, axis: null },
  x: { domain: [-0.5, 4.4], label: null, ticks: 5, tickFormat: (metres: number) => `${metres} m` },
  y: { domain: [0, 2.4], label: null, ticks: 3, tickFormat: (metres: number) => `${metres} m` },
  color: { type: "identity" },
  marks: [
    Plot.ruleY([0]),
    Plot.ruleX(people, { fx: "panel", x: "x", y1: 0, y2: 1.4, stroke: "colour", strokeWidth: 16, strokeOpacity: 0.15 }),
    Plot.dot(people, { fx: "panel", x: "x", y: 1.6, r: 12, fill: "colour", fillOpacity: 0.15 }),
    Plot.text(people, { fx: "panel", x: "x", y: 1.9, text: "name", fill: "colour" }),
    Plot.dot(
      panels.flatMap(({ dots }) => dots),
      { fx: "panel", x: "alongM", y: "heightM", r: 2.6, fill: "colour" },
    ),
    Plot.arrow(
      steps.filter(({ stepM }) => stepM > 0.3),
      {
        fx: "panel",
        x1: ({ from }) => from.x,
        y1: ({ from }) => from.y,
        x2: "alongM",
        y2: "heightM",
        stroke: "#d97706",
        strokeWidth: 2.5,
        inset: 6,
      },
    ),
    Plot.text(steps, {
      fx: "panel",
      frameAnchor: "top",
      dy: -36,
      fontSize: 17,
      fontWeight: "bold",
      text: ({ panel, stepM }) => `${panel}: largest step ${(stepM * 100).toFixed(0)} cm`,
    }),
    Plot.text(steps.slice(0, 1), {
      fx: "panel",
      frameAnchor: "bottom-left",
      dy: 48,
      text: () =>
        `One caught throw as the third player sees it, on ${delayMs} ms links. One dot for each drawn frame. Simulated players.`,
    }),
  ],
}).markup;
writeFileSync(
  new URL("../docs/img/throw.svg", import.meta.url),
  svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" '),
);

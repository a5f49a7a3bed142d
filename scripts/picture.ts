// Draws the README's picture: one throw under both netcodes, as the third player is shown it.
import { writeFileSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import type { FireView } from "../client/net/games/fire.ts";
import { startOf } from "../games/fire/layout.ts";
import { holderIn, touches } from "../loadtest/games/fire.ts";
import { simulate } from "../loadtest/index.ts";
import { distance, dot, type Netcode, normalize, sub, vec } from "../schema/index.ts";
import { plot } from "../study/plot.ts";

const TITLES = { reference: "The paper's netcode", adaptive: "Lagroom" };
const COLOURS = { thrower: "#d1403a", flight: "#4a5568", catcher: "#2563c9" };

interface Dot {
  panel: string;
  alongM: number;
  heightM: number;
  colour: string;
  stepM: number;
}

async function firstThrow(netcode: Netcode): Promise<Dot[]> {
  let frames: FireView[][] = [];
  await simulate({
    game: "fire",
    netcode,
    preset: "fire-2",
    seating: "dedicated",
    onTrial: (record) => (frames = record.frames as FireView[][]),
  });
  const catcher = touches(frames).find(({ seat, grab }) => grab && seat !== 1)!.seat;
  const view = frames[catcher === 2 ? 2 : 1]!;
  const caught = view.findIndex((frame) => holderIn(frame) === catcher);
  const thrown = view.findLastIndex((frame, i) => i < caught && holderIn(frame) === 1);
  const from = startOf(1).position;
  const along = normalize(sub(startOf(catcher).position, from));
  return view.slice(thrown - 14, caught + 10).map((frame, i, shown) => {
    const { position } = frame.bodies[0]!.pose;
    return {
      panel: TITLES[netcode],
      alongM: dot(sub(position, from), along),
      heightM: position.y,
      colour: holderIn(frame) === 0 ? COLOURS.flight : holderIn(frame) === 1 ? COLOURS.thrower : COLOURS.catcher,
      stepM: distance(position, (shown[i - 1] ?? frame).bodies[0]!.pose.position),
    };
  });
}

const panels = [await firstThrow("reference"), await firstThrow("adaptive")];
const steps = panels.map((dots) => {
  const i = dots.reduce((worst, { stepM }, j) => (stepM > dots[worst]!.stepM ? j : worst), 1);
  return { ...dots[i]!, from: vec(dots[i - 1]!.alongM, dots[i - 1]!.heightM, 0) };
});
const people = panels.flatMap(([first]) => [
  { panel: first!.panel, x: 0, name: "thrower", colour: COLOURS.thrower },
  { panel: first!.panel, x: 3, name: "catcher", colour: COLOURS.catcher },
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
    Plot.dot(panels.flat(), { fx: "panel", x: "alongM", y: "heightM", r: 2.6, fill: "colour" }),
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
        "One caught throw as the third player sees it, on 500 ms links. One dot for each drawn frame. Simulated players.",
    }),
  ],
}).markup;
writeFileSync(
  new URL("../docs/img/throw.svg", import.meta.url),
  svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" '),
);

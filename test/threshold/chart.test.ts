import assert from "node:assert/strict";
import { PALETTE } from "../../client/three/kit/palette.ts";
import { Chart } from "../../rooms/threshold/scene/chart.ts";

describe("the chart of a run's staircases", () => {
  let dots, texts;
  beforeEach(() => {
    [dots, texts] = [[], new Map()];
    const pen = {
      ...Object.fromEntries(["fillRect", "beginPath", "lineTo", "stroke"].map((name) => [name, () => undefined])),
      fillStyle: "",
      strokeStyle: "",
      fillText: (text, _x, y) => texts.set(text, y),
      arc: (x, y) => dots.push({ x, y, line: pen.strokeStyle }),
      fill: () => (dots.at(-1).hollow = pen.fillStyle === PALETTE.ink),
    };
    globalThis.document = { createElement: () => ({ getContext: () => pen }) } as any;
  });
  afterEach(() => delete (globalThis as any).document);

  it("draws each answer in turn, at its level on the axis, in its staircase's colour, and hollow if not noticed", () => {
    const answers = [
      { levelMs: 120, felt: true, staircase: 0 },
      { levelMs: 30, felt: false, staircase: 1 },
      { levelMs: 90, felt: false, staircase: 0 },
      { levelMs: 60, felt: true, staircase: 1 },
    ];
    const chart = new Chart();
    chart.update({ trial: 1, run: { answers, thresholdMs: 74.6 } } as any);
    assert.deepEqual(
      dots.toSorted((a, b) => a.x - b.x).map(({ y, hollow, line }) => [y, hollow, line === dots[0].line]),
      answers.map(({ levelMs, felt, staircase }) => [texts.get(String(levelMs)), !felt, staircase === 0]),
    );
    assert.ok(chart.visible && texts.has("— threshold, 75 ms") && texts.get("120") < texts.get("0"));
    chart.update({ trial: 2 } as any);
    assert.equal(chart.visible, false);
  });
});

import { STYLUS, vec, Vec3 } from "../../../api/schema.ts";
import {
  heldStyluses,
  type OpenPanel,
  type RoomChoice,
  roomShell,
  type SceneDefinition,
  type StylusControls,
} from "../../../api/three.ts";
import { SHORT_RUN } from "../rules/breaks.ts";
import { CUBE, HOLD_AT, MARK, START, TRAVEL_M } from "../rules/cube.ts";
import type { ThresholdClient, ThresholdView } from "../client.ts";
import { Chart } from "./chart.ts";
import { Rig } from "./rig.ts";
import netcodes from "./netcode.ts";

const QUESTION = "Did you feel a break in the force?";
const CONTROLS: StylusControls = {
  mode: "stylus",
  plane: { point: { ...HOLD_AT, x: HOLD_AT.x + TRAVEL_M + 0.04 }, normal: vec(0, 0, 1) },
  bounds: { min: vec(-0.4, MARK.y - 0.05, 0), max: vec(0.4, 1.4, 0) },
  tipM: STYLUS.lengthM,
  direction: Vec3.normalize(vec(-1, -0.25, -0.5)),
  fullForceN: 1.5 * CUBE.pushN,
  // A hand lurches at each break. At a larger scale that would take the cube off its mark.
  handle: { position: vec(0.16, 1.15, 0), scale: 1.25 },
};

const FRONT = { position: vec(0.02, 1.3, 0.9), target: vec(0.02, 1.14, 0), fovDeg: 45 };
const DELAYS_MS = [0, 10, 20, 30, 40, 50];

const delayChoice = (label: string, rule: string): RoomChoice => ({
  label,
  option: `rules.${rule}`,
  values: DELAYS_MS,
  labels: DELAYS_MS.map((delayMs) => `${delayMs} ms`),
});

function hud({ step, held, behind, cut, phase, seat, answered, questions }: ThresholdView): string[] {
  const count = `${Math.min(answered + 1, questions)} of ${questions}`;
  // The player has the question on a panel.
  if (step === "answer" && phase === "playing") return seat === 0 ? [QUESTION, count] : [];
  if (cut) return ["The device cut its force, so this one starts again", count];
  if (behind) return ["Go over the cube, to its right side", count];
  return [held ? "Hold it still, and attend to the force" : "Push the cube on to the mark, from its right", count];
}

function results({ result, answered, questions, run }: ThresholdView): string[] {
  const count = `Answers: ${answered} of ${questions}.`;
  const ending = result?.completed ? "That was the last one" : "Stopped early";
  if (!run) return [ending, count];
  if (run.thresholdMs === undefined)
    return [ending, count, "There is no threshold, since the answers changed between yes and no too seldom."];
  return [
    `Threshold: ${Math.round(run.thresholdMs)} ms`,
    "Breaks of this length were noticed half of the time. With a haptic device, the paper's players noticed 60\u00a0ms.",
    count,
  ];
}

const threshold: SceneDefinition<ThresholdView, ThresholdClient> = {
  instructions: [
    "A steady force pushes the cube to the right. Hold it on the mark with your stylus for five seconds.",
    "Then say whether the force broke. On a screen, a break is a blink of the arrow at your tip, and a twitch of the cube. There are no wrong answers.",
    `A full run of 50 answers takes about 8 minutes, and a short run of ${SHORT_RUN} about 3. Choose as you make the room.`,
  ],
  choices: [
    { label: "Run", option: "rules.short", values: [false, true], labels: ["Full, 8 min", "Short, 3 min"] },
    delayChoice("Haptic delay", "hapticDelayMs"),
    delayChoice("Visual delay", "visualDelayMs"),
  ],
  netcodes,
  picture: {
    from: { position: vec(0.45, 1.5, -1.05), target: vec(0, 1.38, 0.2), fovDeg: 56 },
    when: ({ progress }) => progress > 0.6,
  },
  create({ root, panels, client, sound }) {
    const [rig, chart] = [new Rig(), new Chart()];
    root.add(roomShell({ widthM: 5, depthM: 5 }), rig, chart);
    let prompt: OpenPanel | undefined;
    const buttons = [true, false].map((felt) => ({
      label: felt ? "Yes" : "No",
      key: felt ? "y" : "n",
      press: () => client?.answer(felt),
    }));
    let wasAsked = false;
    return {
      stand: () => START,
      circleM: 0.25,
      controls: () => CONTROLS,
      overview: { position: vec(-0.7, 1.5, 0.9), target: MARK, fovDeg: 55 },
      cameras: [{ name: "Front", at: ({ run }) => (run ? chart.viewpoint : FRONT) }],
      update(view) {
        rig.update(view);
        chart.update(view);
        const asked = view.step === "answer" && view.phase === "playing" && view.seat !== 0;
        if (asked === wasAsked) return;
        wasAsked = asked;
        sound.play(asked ? "tick" : "click");
        prompt?.close();
        const text = ["Touch a pad with the stylus, or choose here."];
        prompt = asked ? panels?.show({ title: QUESTION, text, buttons, aside: true }) : undefined;
      },
      styluses: heldStyluses,
      hud,
      results,
      dispose: () => prompt?.close(),
    };
  },
};

export default threshold;

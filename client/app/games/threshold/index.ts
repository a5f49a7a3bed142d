import { STYLUS } from "../../../../games/stylus.ts";
import { CUBE, HOLD_AT, MARK, START, TRAVEL_M } from "../../../../games/threshold/cube.ts";
import { normalize, vec } from "../../../../schema/vector.ts";
import type { ThresholdClient, ThresholdView } from "../../../net/games/threshold.ts";
import { heldStyluses, roomShell } from "../../kit/index.ts";
import type { OpenPanel } from "../../panels/panels.ts";
import type { RoomChoice, SceneDefinition, StylusControls } from "../scene.ts";
import { Rig } from "./rig.ts";

const QUESTION = "Did you feel a break in the force?";
const CONTROLS: StylusControls = {
  mode: "stylus",
  plane: { point: { ...HOLD_AT, x: HOLD_AT.x + TRAVEL_M + 0.04 }, normal: vec(0, 0, 1) },
  bounds: { min: vec(-0.4, MARK.y - 0.05, -0.05), max: vec(0.4, 1.4, 0.05) },
  tipM: STYLUS.lengthM,
  direction: normalize(vec(-1, -0.25, -0.5)),
  fullForceN: 1.5 * CUBE.pushN,
};

const DELAYS_MS = [0, 10, 20, 30, 40, 50];

const delayChoice = (label: string, rule: string): RoomChoice => ({
  label,
  option: `rules.${rule}`,
  values: DELAYS_MS,
  labels: DELAYS_MS.map((delayMs) => `${delayMs} ms`),
});

function hud({ step, held, phase, seat, answered, questions }: ThresholdView): string[] {
  const count = `${Math.min(answered + 1, questions)} of ${questions}`;
  // The player has the question on a panel.
  if (step === "answer" && phase === "playing") return seat === 0 ? [QUESTION, count] : [];
  return [held ? "Hold it still, and attend to the force" : "Push the cube on to the mark, from its right", count];
}

const threshold: SceneDefinition<ThresholdView, ThresholdClient> = {
  instructions: [
    "A steady force pushes the cube to the right. Hold it on the mark with your stylus for five seconds.",
    "Then say whether you felt the force break. There are no wrong answers.",
  ],
  choices: [delayChoice("Haptic delay", "hapticDelayMs"), delayChoice("Visual delay", "visualDelayMs")],
  picture: {
    from: { position: vec(0.45, 1.5, -1.05), target: vec(0, 1.38, 0.2), fovDeg: 56 },
    when: ({ progress }) => progress > 0.6,
  },
  create({ root, panels, client, sound }) {
    const rig = new Rig();
    root.add(roomShell({ widthM: 5, depthM: 5 }), rig);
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
      cameras: [
        { name: "Front", at: () => ({ position: vec(0.02, 1.3, 0.9), target: vec(0.02, 1.14, 0), fovDeg: 45 }) },
      ],
      update(view) {
        rig.update(view);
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
      results: ({ result, answered }) => [
        result?.completed ? "That was the last one" : "Stopped early",
        `Answers: ${answered}.`,
      ],
      dispose: () => prompt?.close(),
    };
  },
};

export default threshold;

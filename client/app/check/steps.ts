// What a check asks of a person, in order.
import { HANDS } from "../../../schema/tracks.ts";
import { addScaled } from "../../../schema/vector.ts";
import { rotate } from "../../../schema/pose.ts";
import { capital } from "../../three/kit/words.ts";
import type { Shell } from "../play/shell.ts";
import type { Bench } from "./bench.ts";

export interface Step {
  name: string;
  title: string;
  text: string;
  table?: [string, string][];
  prop?: "ball" | "rods";
  /** The step ends by itself once this is true. Without it, the text is a question to answer with yes or no. */
  passed?: boolean;
  /** It is called once a second. */
  cue?(): void;
  /** A study's short form has it too. */
  short?: boolean;
  /** Nothing is asked of the person. */
  waits?: boolean;
}

const TRAVEL_M = 0.8;
const HOLD_MS = 500;
const FLIGHT_MS = 800;
const MEASURE_MS = 2000;

/** The steps as they stand in this frame. `elapsedMs` is the time since the first began. */
export function stepsOf({ headset, stage, layout }: Shell, bench: Bench, elapsedMs: number): Step[] {
  const sound: Step = {
    name: "sound",
    title: "Sound",
    text: "Do you hear a chime once a second, from your left?",
    cue() {
      const left = rotate(stage.camera.getWorldQuaternion(stage.camera.quaternion.clone()), { x: -1, y: 0, z: 0 });
      stage.sound.play("score", addScaled(stage.eye, left, 1.5));
    },
  };
  const frames: Step = {
    ...{ name: "frames", title: "Measuring the frame rate", text: "One moment." },
    ...{ passed: elapsedMs > MEASURE_MS, short: true, waits: true },
  };
  if (!headset.active) return [frames, sound];

  const { kind, localMs } = headset;
  const close = kind === "controllers" ? "Squeeze the grip" : "Look away from this panel, pinch";
  // A pinch does not say whose hand it is.
  const hands =
    kind === "pinch" ? ([bench.travelledM.left > bench.travelledM.right ? "left" : "right"] as const) : HANDS;
  const share = (hand: (typeof HANDS)[number]): number => Math.min(1, bench.travelledM[hand] / TRAVEL_M);
  const stick = layout.pad === undefined ? "Push the thumbstick forwards" : "Click the touchpad's top edge";
  const steps: (Step | false)[] = [
    {
      name: "tracking",
      title: "Tracking",
      text: kind === "pinch" ? "Hold a pinch, and move that hand in big circles." : "Move both hands in big circles.",
      table: hands.map((hand) => [kind === "pinch" ? "Hand" : capital(hand), `${25 * Math.floor(4 * share(hand))}%`]),
      passed: hands.every((hand) => share(hand) === 1),
      short: true,
    },
    kind !== "pinch" && {
      name: "aim",
      title: "Aim",
      text: "Turn your wrists. Do the two rods keep pointing the way that your hands do?",
      prop: "rods",
    },
    {
      name: "grip",
      title: "Grip",
      text: `${close}, and hold it. A ball appears in your hand.`,
      prop: "ball",
      passed: bench.heldMs > HOLD_MS,
      short: true,
    },
    {
      name: "throw",
      title: "Throw",
      text: `Swing, and let go to throw the ball. For another: ${close.toLowerCase()}.`,
      prop: "ball",
      passed: localMs - (bench.thrown?.atMs ?? Infinity) > FLIGHT_MS,
      short: true,
    },
    { name: "flight", title: "Flight", text: "Throw a few more. Do they fly where you mean them to?", prop: "ball" },
    kind === "controllers" && {
      name: "buttons",
      title: "Buttons",
      text: "Try both of these.",
      table: [
        [bench.seen.stick ? "✓ Teleport" : "Teleport", stick],
        [bench.seen.menu ? "✓ Menu" : "Menu", layout.menuName],
      ],
      passed: bench.seen.stick && bench.seen.menu,
    },
    kind === "controllers" && {
      name: "vibration",
      title: "Vibration",
      text: "Do both controllers vibrate once a second?",
      cue: () => HANDS.forEach((hand) => headset.hands[hand].vibrate(0.8, 150)),
    },
    sound,
    { name: "reading", title: "Reading", text: "Face straight ahead, and turn only your eyes. Are these words sharp?" },
    frames,
  ];
  return steps.filter((step) => step !== false);
}

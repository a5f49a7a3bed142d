import type { Pose } from "../../../schema/pose.ts";
import { clamp } from "../../../schema/vector.ts";
import type { GameView, Input } from "../../net/view.ts";
import type { DriveControls } from "../scenes/scene.ts";
import { preferences } from "../preferences.ts";
import { headAt, oneHanded, pastDeadZone, restingHand } from "../../three/player.ts";
import type { Screen } from "../../three/screen/screen.ts";
import { touchButton, touchStick } from "../../three/screen/touch.ts";
import type { ScreenTool } from "./tool.ts";

/** Keys are all or nothing, so the wheel takes a moment to turn, and less to come back. Full locks a second. */
const TURN_RATE = 5;
const RETURN_RATE = 10;

/** Steering and throttle from keys, a gamepad or fingers. */
export class ScreenDrive implements ScreenTool<DriveControls> {
  readonly widgets: HTMLElement[];
  hint = "";
  #wheel = 0;

  constructor(readonly screen: Screen) {
    const pedals = [touchButton(screen, "Brake", "back"), touchButton(screen, "Go", "forward")];
    this.widgets = [touchStick(screen, "Steer"), ...pedals];
  }

  input(_controls: DriveControls, view: GameView, stand: Pose, stepS: number): Input {
    const { screen } = this;
    const keys = clamp(screen.axis("left", "right") + screen.axis("turnLeft", "turnRight"), -1, 1);
    const most = (keys * this.#wheel > 0 ? TURN_RATE : RETURN_RATE) * stepS;
    this.#wheel += clamp(keys - this.#wheel, -most, most);
    // An insecure page has no gamepads.
    const pad = navigator.getGamepads?.().find((candidate) => candidate?.mapping === "standard");
    const pedal = (index: number): number => pad?.buttons[index]?.value ?? 0;
    const stick = {
      x: clamp(this.#wheel + screen.stick.x + pastDeadZone(pad?.axes[0]), -1, 1),
      y: clamp(screen.axis("back", "forward") + pedal(7) + pedal(0) - pedal(6) - pedal(1), -1, 1),
    };
    this.hint = screen.touch || view.elapsedS > 8 ? "" : "Arrow keys or W A S D to drive  ·  C for the camera";
    return oneHanded(stand, headAt(stand), preferences.hand, { pose: restingHand(stand, preferences.hand), stick });
  }
}

import type { Controls } from "../scenes/scene.ts";
import { capital } from "../kit/words.ts";
import { depthOf } from "./depth.ts";

export type Device = "mouse" | "touch" | "controllers" | "hands";
type Rows = [string, string][];

/** What each control does, for a panel. */
export function help(controls: Controls, device: Device): Rows {
  if (controls.mode === "hands") {
    const use = capital(controls.use);
    return (
      {
        mouse: [
          ["Hold click", `Catch or pick up, then ${controls.use}`],
          ["Hold Space", "Aim at a player. Let go to throw"],
          ["W A S D, Q E", "Walk and turn. The view turns by itself too"],
        ],
        touch: [
          ["Hold the scene", `Catch or pick up, then ${controls.use}`],
          ["Hold Throw", "Aim. Let go to throw"],
          ["Stick", "Walk and turn. The view turns by itself too"],
        ],
        controllers: [
          ["Grip", "Hold. Swing and let go to throw"],
          ["Trigger", use],
          ["Thumbstick", "Forward to teleport, sideways to turn"],
          ["B or Y", "Menu"],
        ],
        hands: [
          ["Pinch", "Hold. Swing and let go to throw"],
          ["Pinch the other hand", use],
        ],
      } satisfies Record<Device, Rows>
    )[device];
  }
  if (controls.mode === "stylus") {
    const verb = controls.press && capital(controls.press.verb);
    const press = (control: string): Rows => (verb ? [[control, verb]] : []);
    const depth = (control: string): Rows => (depthOf(controls) > 0 ? [[control, "Further and nearer"]] : []);
    return (
      {
        mouse: [["Mouse", "Move the tip"], ...depth("Wheel, or W and S"), ...press("Hold click or Space")],
        touch: [["Drag", "Move the tip"], ...depth("Far and Near"), ...press(`Hold ${verb}`)],
        controllers: [
          ["Your stylus hand", "Move the tip. It shakes with the force"],
          ["B or Y", "Menu"],
        ],
        hands: [["Your stylus hand", "Move the tip. The arrow shows the force"]],
      } satisfies Record<Device, Rows>
    )[device];
  }
  return (
    {
      mouse: [
        ["W and S, or ↑ ↓", "Throttle and brake"],
        ["A and D, or ← →", "Steer"],
        ["Gamepad", "Left stick steers, triggers drive"],
        ["C", "Camera"],
      ],
      touch: [
        ["Stick", "Steer"],
        ["Go and Brake", "Throttle and brake"],
      ],
      controllers: [
        ["Thumbstick", "Steer"],
        ["Triggers", "Your main hand drives, the other brakes"],
        ["B or Y", "Menu and camera"],
      ],
      hands: [
        ["Turn a wheel", "Steer with both hands"],
        ["Pinch", "Your main hand drives, the other brakes"],
      ],
    } satisfies Record<Device, Rows>
  )[device];
}

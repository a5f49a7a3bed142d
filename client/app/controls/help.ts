import type { Controls } from "../scenes/scene.ts";
import { capital } from "../kit/words.ts";
import { depthOf } from "./depth.ts";

export type Device = "mouse" | "touch" | "controllers" | "hands";
type Rows = [string, string][];

/** What each control does, for a panel. */
export function help(controls: Controls, device: Device): Rows {
  if (controls.mode === "hands") {
    const { use, bats, focus } = controls;
    const when = (shown: unknown, ...rows: Rows): Rows => (shown ? rows : []);
    const walk = focus ? "Walk and turn. The view turns by itself too" : "Walk and turn";
    const pointer = (hold: string, click: string): Rows =>
      use
        ? [[hold, `Catch or pick up, then ${use}`]]
        : [
            [click, `Pick up, put down, open or shut${bats?.length ? ". With a bat, hit" : ""}`],
            [hold, "Catch"],
            ["Drag", "Look round, or move a door"],
          ];
    return (
      {
        mouse: [
          ...pointer("Hold click", "Click"),
          ["Hold Space", "Aim at a player. Let go to throw"],
          ...when(!use, ["G", "Drop"]),
          ["W A S D, Q E", walk],
        ],
        touch: [...pointer("Hold the scene", "Tap"), ["Hold Throw", "Aim. Let go to throw"], ["Stick", walk]],
        controllers: [
          ["Grip", "Hold. Swing and let go to throw"],
          ...when(use, ["Trigger", capital(use ?? "")]),
          ["Thumbstick", "Forward to teleport, sideways to turn"],
          ["B or Y", "Menu"],
        ],
        hands: [
          ["Pinch", "Hold. Swing and let go to throw"],
          ...when(use, ["Pinch the other hand", capital(use ?? "")]),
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

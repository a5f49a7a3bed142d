import type { ForceStatus } from "../../net/force/device.ts";
import type { Layout } from "../../three/xr/layout.ts";
import type { InputKind } from "../../three/xr/tracked.ts";
import type { Controls } from "../scenes/scene.ts";
import { capital } from "../../three/kit/words.ts";
import { depthOf } from "./depth.ts";

export type Device = "mouse" | "touch" | InputKind;
type Rows = [string, string][];

interface InUse {
  device: Device;
  layout: Layout;
  force?: { device: { status: ForceStatus } };
}

/** What each control does, for a panel. */
export function help(controls: Controls, { device, layout, force }: InUse): Rows {
  const stick = layout.pad === undefined ? "Thumbstick" : "Click the touchpad's edge";
  const menu = (what: string): Rows => (layout.menuName ? [[layout.menuName, what]] : []);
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
          [stick, "Forward to teleport, sideways to turn"],
          ...menu("Menu"),
        ],
        hands: [
          ["Pinch", "Hold. Swing and let go to throw"],
          ...when(use, ["Pinch the other hand", capital(use ?? "")]),
          ["Pinch twice", "Teleport to where you point"],
        ],
        pinch: [
          ["Look and pinch", "Pick up. Swing and let go to throw"],
          ["Pinch as it comes", "Catch"],
          ...when(use, ["Pinch the other hand", capital(use ?? "")]),
          ["Pinch twice", "Teleport to where you look"],
        ],
      } satisfies Record<Device, Rows>
    )[device];
  }
  if (controls.mode === "stylus") {
    if (force?.device.status === "on")
      return [
        ["The handle", "Move the tip, and feel the force"],
        ["Esc", "Turn the force off"],
      ];
    const verb = controls.press && capital(controls.press.verb);
    const press = (control: string): Rows => (verb ? [[control, verb]] : []);
    const depth = (control: string): Rows => (depthOf(controls) > 0 ? [[control, "Further and nearer"]] : []);
    return (
      {
        mouse: [["Mouse", "Move the tip"], ...depth("Wheel, or W and S"), ...press("Hold click or Space")],
        touch: [["Drag", "Move the tip"], ...depth("Far and Near"), ...press(`Hold ${verb}`)],
        controllers: [["Your stylus hand", "Move the tip. It shakes with the force"], ...menu("Menu")],
        hands: [["Your stylus hand", "Move the tip. The arrow shows the force"]],
        pinch: [
          ["Pinch and move", "Move the tip. It stops when you let go"],
          ["Needs hand tracking", "To play well, exit VR, enter again and allow it"],
        ],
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
        [stick, "Steer"],
        ["Triggers", "Your main hand drives, the other brakes"],
        ...menu("Menu and camera"),
      ],
      hands: [
        ["Turn a wheel", "Steer with both hands"],
        ["Pinch", "Your main hand drives, the other brakes"],
      ],
      pinch: [
        ["Hold a pinch", "Drive. Move it sideways to steer"],
        ["Pinch the other hand", "Ease off, and brake once the first lets go"],
      ],
    } satisfies Record<Device, Rows>
  )[device];
}

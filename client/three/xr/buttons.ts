import type { Hand } from "../../../schema/tracks.ts";
import { pastDeadZone } from "../player.ts";
import type { Layout } from "./layout.ts";
import { LAYOUTS } from "./layouts.ts";

/** A squeeze closes at the first figure and opens at the second, so that a hold does not flutter. */
const SQUEEZE = [0.55, 0.35] as const;
/** A touchpad's centre, as a share of its radius. */
const CENTRE = 0.4;

export interface Pressed {
  grip: boolean;
  /** From 0 to 1. A pinch is both grip and trigger. */
  trigger: number;
  menu: boolean;
  /** x is to the right and y forwards, each from -1 to 1. */
  stick: { x: number; y: number };
  /** Where a touchpad's present click began. It keeps that meaning wherever the thumb slides. */
  click?: "centre" | "edge" | undefined;
}

export const UNPRESSED: Pressed = { grip: false, trigger: 0, menu: false, stick: { x: 0, y: 0 } };

/** The layout of the first of a device's `profiles` that the registry knows. They run from the exact to the generic. */
export function layoutOf(profiles: readonly string[], hand: Hand): Layout {
  const rowOf = (id: string): (typeof LAYOUTS)[number] | undefined => LAYOUTS.find(({ ids }) => ids.includes(id));
  const { left, right = left } = [...profiles, "generic-trigger-squeeze-thumbstick"].map(rowOf).find(Boolean)!;
  return hand === "left" ? left : right;
}

/** What a gamepad's state means. Where there is nothing to squeeze, the trigger grips too. */
export function readButtons(
  layout: Layout,
  gamepad: { buttons: readonly { value: number; pressed?: boolean }[]; axes: readonly number[] },
  before: Pressed,
): Pressed {
  const value = (index = -1): number => gamepad.buttons[index]?.value ?? 0;
  const down = (index = -1): boolean => gamepad.buttons[index]?.pressed === true || value(index) > 0.5;
  const [x = 0, y = 0] = layout.axes?.map((index) => gamepad.axes[index] || 0) ?? [];
  const click = down(layout.pad) ? (before.click ?? (Math.hypot(x, y) < CENTRE ? "centre" : "edge")) : undefined;
  // A thumb rests on a touchpad, so only a click moves anyone.
  const pushed = layout.pad === undefined || click === "edge";
  return {
    grip: value(layout.squeeze ?? layout.trigger) > SQUEEZE[before.grip ? 1 : 0],
    trigger: value(layout.trigger),
    menu: layout.menu.some(down) || (click === "centre" && layout.menu.length === 0),
    stick: pushed ? { x: pastDeadZone(x), y: pastDeadZone(-y) } : UNPRESSED.stick,
    click,
  };
}

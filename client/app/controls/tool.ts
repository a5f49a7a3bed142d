import type { Object3D } from "three";
import type { Pose } from "../../../schema/pose.ts";
import type { GameView, Input } from "../../net/view.ts";
import type { Controls } from "../scenes/scene.ts";

/** A stylus or a wheel on a screen: it makes up the head and hands that a headset would track. */
export interface ScreenTool<Mode extends Controls = Controls> {
  /** Drawn in the scene. */
  readonly aids?: Object3D;
  /** Shown to fingers. */
  readonly widgets: HTMLElement[];
  /** What the player can do just now. */
  hint: string;
  input(controls: Mode, view: GameView, stand: Pose, stepS: number): Input;
  /** Goes back to the stand. */
  recentre?(): void;
}

import type { Object3D } from "three";
import { compose, facing, IDENTITY, type Pose } from "../../../schema/pose.ts";
import type { Hand } from "../../../schema/tracks.ts";
import { add, sub, vec, type Vec3 } from "../../../schema/vector.ts";
import type { GameView, HandInput, Input } from "../../net/view.ts";
import type { Controls } from "../scenes/scene.ts";
import { preferences } from "../preferences.ts";

export const EYES_M = 1.62;
/** Nothing can be taken or scored in a countdown, so no hint invites it. */
export const WAIT_HINT = "Wait for the start";

/** One control mode on a screen: it makes up the head and hands that a headset would track. */
export interface ScreenPlayer<Mode extends Controls = Controls> {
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

export const sideOf = (hand: Hand): number => (hand === "right" ? 1 : -1);
export const otherHand = (hand: Hand): Hand => (hand === "right" ? "left" : "right");

export function headAt(stand: Pose, target?: Vec3): Pose {
  const position = add(stand.position, vec(0, EYES_M, 0));
  return { position, rotation: target ? facing(sub(target, position)) : stand.rotation };
}

export function restingHand(stand: Pose, hand: Hand): Pose {
  return compose(stand, { position: vec(0.24 * sideOf(hand), 1.02, -0.2), rotation: IDENTITY });
}

/** The dominant hand acts, and the other rests. */
export function oneHanded(stand: Pose, head: Pose, acting: HandInput): Input {
  const dominant = preferences.hand;
  const resting = { pose: restingHand(stand, otherHand(dominant)), stick: acting.stick };
  const [left, right] = dominant === "left" ? [acting, resting] : [resting, acting];
  return { head, left, right, dominant };
}

import { type Camera, Plane, Vector3 } from "three";
import { facing, forward, type Pose, rotate } from "../../../schema/pose.ts";
import { addScaled, clamp, limit, scale, sub, vec } from "../../../schema/vector.ts";
import type { GameView, Input } from "../../net/view.ts";
import type { StylusControls } from "../games/scene.ts";
import { easing } from "../kit/motion.ts";
import { preferences } from "../preferences.ts";
import { headAt, oneHanded, type ScreenPlayer, sideOf } from "./player.ts";
import type { Screen } from "./screen.ts";
import { touchButton } from "./touch.ts";

/** A pointer can jump, and a hand cannot. */
const MOST_MPS = 2.5;
/** As shares of the workspace's depth: one notch of the wheel, and a second of a key. */
const NOTCH = 0.04;
const KEY_RATE = 0.6;
const plane = new Plane();
const scratch = new Vector3();

/** A scene that chooses the tip's depth itself gives bounds that have none. */
export function depthOf({ bounds, plane: { normal } }: StylusControls): number {
  const span = sub(bounds.max, bounds.min);
  return Math.abs(span.x * normal.x) + Math.abs(span.y * normal.y) + Math.abs(span.z * normal.z);
}

/** A stylus whose tip follows the pointer in a plane. */
export class ScreenStylus implements ScreenPlayer<StylusControls> {
  readonly widgets: HTMLElement[];
  hint = "";
  #tip: Vector3 | undefined;
  #aim: Vector3 | undefined;
  #depthM = 0;
  #pressed = 0;

  constructor(
    readonly screen: Screen,
    readonly camera: Camera,
    controls: StylusControls,
  ) {
    const { press } = controls;
    this.widgets =
      depthOf(controls) > 0 ? [touchButton(screen, "Far", "forward"), touchButton(screen, "Near", "back")] : [];
    if (press) this.widgets.push(touchButton(screen, press.verb, "second"));
  }

  recentre(): void {
    this.#depthM = 0;
  }

  input(controls: StylusControls, _view: GameView, stand: Pose, stepS: number): Input {
    const { screen } = this;
    const { bounds, press, tipM = 0 } = controls;
    const { point, normal } = controls.plane;
    const confine = (position: Vector3): Vector3 => position.max(bounds.min).min(bounds.max);
    const spanM = depthOf(controls);
    const wantedM = this.#depthM + spanM * (screen.wheel * NOTCH + screen.axis("forward", "back") * KEY_RATE * stepS);
    this.#depthM = confine(scratch.copy(point).addScaledVector(normal as Vector3, wantedM))
      .sub(point)
      .dot(normal);

    plane.normal.copy(normal);
    plane.constant = -plane.normal.dot(point) - this.#depthM;
    const aim = (this.#aim ??= new Vector3().copy(point));
    if (screen.pointing) screen.ray(this.camera).intersectPlane(plane, aim);
    plane.projectPoint(scratch.copy(aim), aim);

    // A finger on the scene only moves the tip.
    const down = screen.held("second") || (!screen.touch && screen.held("use"));
    this.#pressed = press ? clamp(this.#pressed + ((down ? 1 : -2) * stepS) / press.overS, 0, 1) : 0;
    const goal = confine(scratch.copy(press ? addScaled(aim, press.by, this.#pressed) : aim));
    const tip = (this.#tip ??= new Vector3().copy(point));
    tip.add(limit(scale(sub(goal, tip), easing(30, stepS)), MOST_MPS * stepS));

    const slant = rotate(stand.rotation, vec(-0.85 * sideOf(preferences.hand), -0.6, -1));
    const rotation = facing(controls.direction ?? slant);
    const pose = { position: addScaled(tip, forward(rotation), -tipM), rotation };
    const hints = [press && `Hold click to ${press.verb}`, spanM > 0 && "Wheel for depth"];
    this.hint = screen.touch ? "" : hints.filter(Boolean).join("  ·  ");
    return oneHanded(stand, headAt(stand, point), { pose, grip: down, trigger: down });
  }
}

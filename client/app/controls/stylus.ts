import { Plane, Ray, Vector3 } from "three";
import { facing, forward, type Pose, rotate } from "../../../schema/pose.ts";
import { addScaled, clamp, dot, limit, scale, sub, vec, type Vec3 } from "../../../schema/vector.ts";
import type { GameView, Input } from "../../net/view.ts";
import type { StylusControls } from "../scenes/scene.ts";
import { easing } from "../../three/kit/motion.ts";
import { preferences } from "../preferences.ts";
import { Depth, depthOf } from "./depth.ts";
import { headAt, oneHanded, sideOf, WAIT_HINT } from "../../three/player.ts";
import type { Screen } from "../../three/screen/screen.ts";
import { touchButton } from "../../three/screen/touch.ts";
import type { ScreenTool } from "./tool.ts";

/** A pointer can jump, and a hand cannot. */
const MOST_MPS = 2.5;
const plane = new Plane();
const scratch = new Vector3();

/** The pose of a made-up hand that has its stylus's tip at `tip`. */
export function stylusPose(tip: Vec3, { direction, tipM = 0 }: StylusControls, stand: Pose): Pose {
  const rotation = facing(direction ?? rotate(stand.rotation, vec(-0.85 * sideOf(preferences.hand), -0.6, -1)));
  return { position: addScaled(tip, forward(rotation), -tipM), rotation };
}

/** A stylus whose tip follows the pointer in a plane. */
export class ScreenStylus implements ScreenTool<StylusControls> {
  readonly aids: Depth;
  readonly widgets: HTMLElement[];
  hint = "";
  #tip: Vector3 | undefined;
  /** Where the pointer last was. A finger leaves the scene to hold a button. */
  #ray: Ray | undefined;
  #trial = 0;
  #pressed = 0;

  constructor(
    readonly screen: Screen,
    controls: StylusControls,
  ) {
    const { press } = controls;
    this.aids = new Depth(screen);
    this.widgets =
      depthOf(controls) > 0 ? [touchButton(screen, "Far", "forward"), touchButton(screen, "Near", "back")] : [];
    if (press) this.widgets.push(touchButton(screen, press.verb, "second"));
  }

  recentre(): void {
    this.aids.offM = 0;
  }

  input(controls: StylusControls, view: GameView, stand: Pose, stepS: number): Input {
    const { screen, aids: depth } = this;
    const { bounds, press } = controls;
    const { point, normal } = controls.plane;
    if (view.trial !== this.#trial) this.recentre();
    this.#trial = view.trial;
    depth.step(controls, stepS);

    // A finger on the scene only moves the tip.
    const down = screen.held("second") || (!screen.touch && screen.held("use"));
    this.#pressed = press ? clamp(this.#pressed + ((down ? 1 : -2) * stepS) / press.overS, 0, 1) : 0;
    const goal = scratch.copy(addScaled(point, normal, depth.offM - this.#pressed * (press?.depthM ?? 0)));
    plane.setFromNormalAndCoplanarPoint(normal as Vector3, goal);
    if (screen.pointing) (this.#ray ??= new Ray()).copy(screen.ray());
    this.#ray?.intersectPlane(plane, goal);
    goal.max(bounds.min).min(bounds.max);
    const tip = (this.#tip ??= new Vector3().copy(point));
    tip.add(limit(scale(sub(goal, tip), easing(30, stepS)), MOST_MPS * stepS));
    depth.draw(tip, normal);

    const pose = stylusPose(tip, controls, stand);
    this.hint = depth.hint || this.#pressHint(press?.verb, view);
    return oneHanded(stand, headAt(stand, point), preferences.hand, { pose, grip: down, trigger: down });
  }

  /** The input while a force-feedback device has the tip. A screen hides depth, so the line to the plane stays. */
  inputAt(tip: Vec3, controls: StylusControls, stand: Pose): Input {
    const { point, normal } = controls.plane;
    const offM = dot(sub(tip, point), normal);
    // Pressing goes behind the plane on purpose.
    this.aids.offM = controls.press ? Math.max(0, offM) : offM;
    this.aids.draw(tip, normal);
    this.recentre();
    this.hint = "";
    return oneHanded(stand, headAt(stand, point), preferences.hand, { pose: stylusPose(tip, controls, stand) });
  }

  #pressHint(verb: string | undefined, { phase }: GameView): string {
    if (!verb || this.screen.touch) return "";
    return phase === "countdown" ? WAIT_HINT : `Point, and hold click to ${verb}`;
  }
}

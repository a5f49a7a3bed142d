import { Group } from "three";
import type { Pose } from "../../../schema/pose.ts";
import { HANDS } from "../../../schema/tracks.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import type { GameView, Input } from "../../net/view.ts";
import { Highlight } from "../../three/highlight.ts";
import type { Level } from "../../three/level.ts";
import { ScreenHands } from "../../three/screen/hands.ts";
import type { Screen } from "../../three/screen/screen.ts";
import { HeadsetHands } from "../../three/xr/hands.ts";
import { ScreenDrive } from "../controls/drive.ts";
import { ForceCue } from "../controls/force.ts";
import { ScreenStylus, stylusPose } from "../controls/stylus.ts";
import type { ScreenTool } from "../controls/tool.ts";
import { el } from "../dom.ts";
import type { Controls, HandsControls, Scene, SceneContext, StylusControls } from "../scenes/scene.ts";
import { seatColour } from "../../three/kit/palette.ts";
import { preferences } from "../preferences.ts";
import type { Stage } from "../stage/stage.ts";
import type { PageHeadset } from "../xr/headset.ts";
import { toolInput } from "../xr/tools.ts";
import type { PageForce } from "./force.ts";

export interface Devices {
  stage: Stage;
  screen: Screen;
  headset: PageHeadset;
  force: PageForce;
}

/** A seated player's input, from whichever device is in use. */
export class Pilot {
  readonly aids = new Group();
  readonly widgets = el("div", { className: "pads" });
  controls: Controls;
  stand: Pose;
  last: Input | undefined;
  /** A force-feedback device can play this game. */
  readonly takesHandle: boolean;
  readonly #onScreen: ScreenHands | ScreenTool;
  readonly #inHeadset: HeadsetHands;
  readonly #force: ForceCue;
  readonly #highlight = new Highlight();

  constructor(
    readonly devices: Devices,
    readonly scene: Scene,
    level: Level,
    view: GameView,
    vibrate: SceneContext["vibrate"],
    /** The game's client can tell a force-feedback device what to render. */
    givesForce: boolean,
  ) {
    const { screen, headset } = devices;
    // Presses from before the match count for nothing.
    screen.release();
    const controls = (this.controls = scene.controls(view));
    this.stand = scene.stand(view.seat, view);
    this.takesHandle = givesForce && controls.mode === "stylus";
    if (controls.mode === "stylus") devices.force.enter(controls, this.stand);
    if (controls.mode === "hands") this.#onScreen = new ScreenHands(screen, level, this.stand, preferences);
    else this.#onScreen = controls.mode === "stylus" ? new ScreenStylus(screen, controls) : new ScreenDrive(screen);
    this.#inHeadset = new HeadsetHands(headset, level, (hand) => headset.panel?.isPointedAtBy(hand) === true);
    this.#force = new ForceCue(vibrate);
    this.aids.add(this.#onScreen.aids ?? new Group(), this.#inHeadset.aids, this.#force, this.#highlight);
    this.widgets.append(...this.#onScreen.widgets);
    for (const hand of HANDS) headset.hands[hand].paint.color.set(seatColour(view.seat));
  }

  get hint(): string {
    return this.#onScreen.hint;
  }

  recentre(): void {
    if (this.#onScreen instanceof ScreenHands) this.#onScreen.moveTo(this.stand);
    else this.#onScreen.recentre?.();
    this.devices.headset.recentre();
  }

  /** `view` is the last frame's. */
  input(view: GameView, localMs: number, stepS: number): Input {
    const { headset, screen, force } = this.devices;
    const controls = (this.controls = this.scene.controls(view));
    const onScreen = this.#onScreen;
    this.stand = this.scene.stand(view.seat, view);
    this.#inHeadset.aids.visible = headset.active;
    if (onScreen.aids) onScreen.aids.visible = !headset.active;
    const tip = this.takesHandle ? force.device.point : undefined;
    if (tip && controls.mode === "stylus") this.last = this.#withHandle(tip, controls);
    else if (headset.active)
      this.last =
        controls.mode === "hands" ? this.#inHeadset.input(view, localMs, controls) : toolInput(headset, controls.mode);
    else if (onScreen instanceof ScreenHands) this.last = onScreen.input(view, localMs, controls as HandsControls);
    else this.last = onScreen.input(controls, view, this.stand, stepS);
    screen.endFrame();
    return this.last;
  }

  /** Shows the force on a stylus, and what a hand would grab. Call it once the scene has been updated. */
  feel(view: GameView): void {
    if (this.last && this.controls.mode === "stylus") this.#force.update(view, this.last, this.controls);
    const hands = this.devices.headset.active ? this.#inHeadset : this.#onScreen;
    if ("targets" in hands) this.#highlight.show(hands.targets.map((id) => this.scene.objectOf?.(id)));
  }

  dispose(): void {
    this.widgets.remove();
    this.#highlight.dispose();
    this.devices.force.device.release();
  }

  #withHandle(tip: Vec3, controls: StylusControls): Input {
    const { headset } = this.devices;
    if (!headset.active) return (this.#onScreen as ScreenStylus).inputAt(tip, controls, this.stand);
    const input = toolInput(headset, "stylus");
    input[preferences.hand] = { pose: stylusPose(tip, controls, this.stand) };
    return input;
  }
}

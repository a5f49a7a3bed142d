import { Group } from "three";
import { ORIGIN, type Pose } from "../../../schema/pose.ts";
import { HANDS } from "../../../schema/tracks.ts";
import type { GameView, Input } from "../../net/view.ts";
import { ScreenDrive } from "../controls/drive.ts";
import { ForceCue } from "../controls/force.ts";
import { ScreenHands } from "../controls/hands.ts";
import type { ScreenPlayer } from "../controls/player.ts";
import type { Screen } from "../controls/screen.ts";
import { ScreenStylus } from "../controls/stylus.ts";
import { el } from "../dom.ts";
import type { Controls, Scene, SceneContext } from "../scenes/scene.ts";
import { seatColour } from "../kit/palette.ts";
import type { Stage } from "../stage/stage.ts";
import type { Headset } from "../xr/headset.ts";
import { HeadsetPlayer } from "../xr/player.ts";

export interface Devices {
  stage: Stage;
  screen: Screen;
  headset: Headset;
}

function screenPlayer(controls: Controls, { screen, stage }: Devices): ScreenPlayer {
  if (controls.mode === "hands") return new ScreenHands(screen, stage.camera);
  return controls.mode === "stylus" ? new ScreenStylus(screen, stage.camera, controls) : new ScreenDrive(screen);
}

/** A seated player's input, from whichever device is in use. */
export class Pilot {
  readonly aids = new Group();
  readonly widgets = el("div", { className: "pads" });
  controls: Controls;
  stand: Pose = ORIGIN;
  last: Input | undefined;
  readonly #onScreen: ScreenPlayer;
  readonly #inHeadset: HeadsetPlayer;
  readonly #arcs = new Group();
  readonly #force: ForceCue;

  constructor(
    readonly devices: Devices,
    readonly scene: Scene,
    view: GameView,
    vibrate: SceneContext["vibrate"],
  ) {
    // Presses from before the match count for nothing.
    devices.screen.release();
    this.controls = scene.controls(view);
    this.stand = scene.stand(view.seat, view);
    this.#onScreen = screenPlayer(this.controls, devices);
    this.#inHeadset = new HeadsetPlayer(devices.headset);
    this.#force = new ForceCue(vibrate);
    this.#arcs.add(this.#onScreen.aids ?? new Group(), this.#inHeadset.aids);
    this.aids.add(this.#arcs, this.#force);
    this.widgets.append(...this.#onScreen.widgets);
    for (const hand of HANDS) devices.headset.hands[hand].paint.color.set(seatColour(view.seat));
  }

  get hint(): string {
    return this.#onScreen.hint;
  }

  recentre(): void {
    this.#onScreen.recentre?.();
    this.devices.headset.recentre();
  }

  /** `view` is the last frame's. */
  input(view: GameView, stepS: number): Input {
    const { headset, screen } = this.devices;
    this.controls = this.scene.controls(view);
    this.stand = this.scene.stand(view.seat, view);
    // Whichever player is in use shows its arc again, if it is still aiming.
    for (const arc of this.#arcs.children) arc.visible = false;
    this.last = headset.active
      ? this.#inHeadset.input(this.controls, view, stepS)
      : this.#onScreen.input(this.controls, view, this.stand, stepS);
    screen.endFrame();
    return this.last;
  }

  feel(view: GameView): void {
    if (this.last && this.controls.mode === "stylus") this.#force.update(view, this.last, this.controls);
  }
}

/** The same poses, with nothing held or pressed. */
export function withoutHands(input: Input): Input {
  return { ...input, left: { pose: input.left.pose, lost: true }, right: { pose: input.right.pose, lost: true } };
}

import { place } from "../kit/place.ts";
import type { Pose } from "../../../schema/pose.ts";
import { Headset } from "../../three/xr/headset.ts";
import type { Panels } from "../panels/panels.ts";
import { preferences } from "../preferences.ts";
import type { Stage } from "../stage/stage.ts";
import type { HeadsetPanel } from "./panel.ts";

/** The page's headset, which also has the stage's sound, and shows the panels. */
export class PageHeadset extends Headset {
  panel: HeadsetPanel | undefined;

  constructor(
    readonly stage: Stage,
    readonly panels: Panels,
  ) {
    super({ renderer: stage.renderer, rig: stage.rig, settings: preferences });
    this.on("resumed", () => stage.sound.unlock());
    this.on("recentred", () => this.panel?.summon());
    stage.renderer.xr.addEventListener("sessionend", () => {
      this.panel?.removeFromParent();
      stage.resize();
    });
  }

  override async enter(): Promise<void> {
    const { stage } = this;
    stage.sound.unlock();
    await super.enter();
    this.panel ??= new (await import("./panel.ts")).HeadsetPanel(stage, this.panels, this.hands);
    if (this.active) stage.rig.add(this.panel);
  }

  /** Call it in each frame of a session. */
  step(stand: Pose, stepS: number): void {
    this.read(stand);
    place(this.stage.camera, this.head);
    this.panel?.step(this.head, stepS);
  }
}

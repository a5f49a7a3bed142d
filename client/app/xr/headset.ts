import { place } from "../../three/kit/place.ts";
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
    const sound = (): void => (this.visible ? stage.sound.unlock() : stage.sound.suspend());
    for (const event of ["resumed", "interrupted"] as const) this.on(event, sound);
    document.addEventListener("visibilitychange", sound);
    for (const event of ["recentred", "reset"] as const) this.on(event, () => this.panel?.summon());
    // Foveation blurs the edges of the view. A panel at one side reaches 50° into them, where its words would be lost.
    const { xr } = stage.renderer;
    panels.events.on("change", (panel) => xr.setFoveation(panel ? 0 : 1));
    xr.addEventListener("sessionend", () => {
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

  /** Call it in each frame of a session, after `read`. */
  step(stepS: number): void {
    place(this.stage.camera, this.head);
    this.panel?.step(this.head, stepS);
  }
}

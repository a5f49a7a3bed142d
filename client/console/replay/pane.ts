import { el, setText } from "../../app/dom.ts";
import type { SceneDefinition } from "../../app/scenes/scene.ts";
import { seatColour } from "../../three/kit/palette.ts";
import { Show } from "../../app/stage/show.ts";
import { Stage } from "../../app/stage/stage.ts";
import { Watcher } from "../../app/stage/watcher.ts";
import type { GameView } from "../../net/view.ts";
import { indexAt } from "./tape.ts";
import { BODIES, HANDS, Trails } from "./trails.ts";

export const OVERVIEW = "Overview";
const EYES = "Through their eyes";
const BEHIND = "From behind";

/** The same for every pane. */
export interface Look {
  /** One of a pane's `cameras`. */
  camera: string;
  trailMs: number;
  handTrails: boolean;
}

/** A longer step is a jump, after which the scene's flames and easing need some steps to catch up. */
const JUMP_MS = 300;
const CATCH_UP_STEPS = 12;
/** Nothing was shown, if the nearest frame is further away than this. */
const STALE_MS = 1000;
const EYES_FOV_DEG = 75;
/** Side by side, panes are tall, and the stage would fill them with floor and ceiling. */
const WIDEST_FOV_DEG = 78;

const drawing = new URLSearchParams(location.search).get("draw") !== "off";

/** What one viewer was shown, in the game's own scene. */
export class Pane {
  readonly element: HTMLElement;
  readonly cameras: string[];
  readonly #hud = el("p");
  readonly #stage: Stage;
  readonly #show: Show;
  readonly #watcher: Watcher;
  readonly #bodies: Trails;
  readonly #hands: Trails;
  #timeMs = -Infinity;
  #drawn = "";

  constructor(
    readonly seat: number,
    title: string,
    readonly frames: GameView[],
    definition: SceneDefinition,
  ) {
    this.element = el("section", { className: "pane", ariaLabel: title }, el("h2", {}, title), this.#hud);
    this.element.style.borderColor = seatColour(seat);
    this.#stage = new Stage(this.element);
    this.#stage.sound.muted = true;
    this.#stage.drawing = drawing;
    // The stage empties its canvas whenever it is measured again.
    new ResizeObserver(() => (this.#drawn = "")).observe(this.element);
    this.#show = new Show(this.#stage, definition);
    this.#watcher = new Watcher(this.#stage, this.#show.scene);
    this.#show.root.add((this.#bodies = new Trails(frames, BODIES)), (this.#hands = new Trails(frames, HANDS)));
    this.cameras = [OVERVIEW, ...(this.#show.scene.cameras?.map(({ name }) => name) ?? [BEHIND]), EYES];
  }

  draw(timeMs: number, realMs: number, look: Look): void {
    const { scene } = this.#show;
    const view = this.frames[indexAt(this.frames, timeMs)]!;
    this.#aim(view, realMs, look.camera);
    // A still picture is not drawn again, to spare the battery.
    const { camera } = this.#stage;
    const pose = [...camera.position, ...camera.quaternion].map((value) => value.toFixed(4));
    if (this.#drawn === (this.#drawn = JSON.stringify([timeMs, look, pose]))) return;
    camera.fov = Math.min(camera.fov, WIDEST_FOV_DEG);
    camera.updateProjectionMatrix();

    const stepMs = Math.abs(timeMs - this.#timeMs);
    this.#timeMs = timeMs;
    if (stepMs <= JUMP_MS) this.#show.update(view, stepMs / 1000);
    else for (let i = 0; i < CATCH_UP_STEPS; i++) this.#show.update(view, 0.1);
    this.#bodies.show(timeMs, look.trailMs);
    this.#hands.show(timeMs, look.handTrails ? look.trailMs : 0);
    const lines = view.phase === "playing" ? scene.hud(view) : view.result ? scene.results(view) : [];
    setText(
      this.#hud,
      Math.abs(timeMs - view.nowMs) > STALE_MS ? "Nothing was recorded at this time." : lines.join("\n"),
    );
    this.#stage.render();
  }

  dispose(): void {
    this.#watcher.dispose();
    this.#show.dispose();
    this.#stage.renderer.dispose();
    // A page may have only so many.
    this.#stage.renderer.forceContextLoss();
  }

  #aim(view: GameView, realMs: number, name: string): void {
    const [stage, watcher] = [this.#stage, this.#watcher];
    this.#show.followed = watcher.following = name === OVERVIEW ? 0 : this.seat;
    this.#show.ownBody = name === OVERVIEW;
    watcher.camera = this.cameras.indexOf(name) - 1;
    watcher.update(view, realMs / 1000);
    const head = name === EYES && view.avatars.find(({ seat }) => seat === this.seat)?.head;
    if (!head) return;
    stage.camera.position.copy(head.position);
    stage.camera.quaternion.set(head.rotation.x, head.rotation.y, head.rotation.z, head.rotation.w);
    stage.zoom(EYES_FOV_DEG);
  }
}

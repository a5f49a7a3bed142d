import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { forward } from "../../../schema/pose.ts";
import { add, addScaled, distance, flat, normalize, vec } from "../../../schema/vector.ts";
import type { GameView } from "../../net/view.ts";
import type { Scene, Viewpoint } from "../scenes/scene.ts";
import { easing } from "../../three/kit/motion.ts";
import type { Stage } from "./stage.ts";

/** A spectator's camera on a screen: it orbits the scene, or follows a player. */
export class Watcher {
  /** The seat to follow, or 0 to orbit. */
  following = 0;
  /** Which of the scene's cameras follows. */
  camera = 0;
  readonly #orbit: OrbitControls;
  #from: Viewpoint;
  #orbiting = false;

  constructor(
    readonly stage: Stage,
    readonly scene: Scene,
  ) {
    this.#from = scene.overview;
    this.#orbit = new OrbitControls(stage.camera, stage.renderer.domElement);
    const maxDistance = 4 * distance(scene.overview.position, scene.overview.target);
    Object.assign(this.#orbit, { enableDamping: true, maxPolarAngle: Math.PI / 2, minDistance: 0.3, maxDistance });
  }

  /** Starts the orbit again from somewhere else. */
  orbitFrom(viewpoint: Viewpoint): void {
    [this.#from, this.following, this.#orbiting] = [viewpoint, 0, false];
  }

  update(view: GameView, stepS: number): void {
    const { stage } = this;
    const followed = this.#followed(view);
    this.#orbit.enabled = !followed;
    if (followed) {
      // A tracked head is never still, so the camera trails it.
      const k = this.scene.cameras || this.#orbiting ? 1 : easing(5, stepS);
      const target = this.#orbit.target.lerp(followed.target, k);
      stage.look({ ...followed, position: stage.camera.position.lerp(followed.position, k), target });
    } else {
      if (!this.#orbiting) {
        stage.look(this.#from);
        this.#orbit.target.copy(this.#from.target);
      }
      stage.zoom(this.#from.fovDeg, this.#from.aspect);
      this.#orbit.update(stepS);
    }
    this.#orbiting = !followed;
  }

  dispose(): void {
    this.#orbit.dispose();
  }

  #followed(view: GameView): Viewpoint | undefined {
    const head = view.avatars.find(({ seat }) => seat === this.following)?.head;
    if (!head) return undefined;
    const camera = this.scene.cameras?.[this.camera];
    if (camera) return camera.at(view, this.following);
    const gaze = forward(head.rotation);
    const behind = addScaled(head.position, normalize(flat(gaze)), -1.4);
    return { position: add(behind, vec(0, 0.65, 0)), target: addScaled(head.position, gaze, 2) };
  }
}

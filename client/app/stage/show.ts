import { Group } from "three";
import { dominantHand, type Hand } from "../../../schema/tracks.ts";
import { distance } from "../../../schema/vector.ts";
import type { GameView } from "../../net/view.ts";
import type { Scene, SceneContext, SceneDefinition } from "../games/scene.ts";
import { AvatarModel } from "../kit/avatar.ts";
import { nameOf } from "../kit/palette.ts";
import { free } from "./free.ts";
import type { Stage } from "./stage.ts";

/** A body this near the eye would block the view. One's own is left out from further away. */
const NEAR_M = 0.5;
const OWN_NEAR_M = 1.6;

/** A game's scene and its avatars on a stage. It is driven by views alone, live or recorded. */
export class Show {
  readonly root = new Group();
  readonly scene: Scene;
  /** A headset draws the real hands or controllers instead. */
  ownHands = true;
  /** A replay's overview shows the viewer like anyone else. */
  ownBody = false;
  readonly #avatars = new Map<number, AvatarModel>();

  constructor(
    readonly stage: Stage,
    definition: SceneDefinition,
    live: Partial<Pick<SceneContext, "client" | "panels" | "vibrate">> = {},
  ) {
    stage.scene.add(this.root);
    this.scene = definition.create({ root: this.root, sound: stage.sound, vibrate: () => undefined, ...live });
    // Shaders that were first needed in mid-game would stall a frame.
    if (stage.drawing) stage.renderer.compile(stage.scene, stage.camera);
  }

  /** Call it once the camera is in place, and before `stage.render`. */
  update(view: GameView, stepS: number): void {
    const { stage, scene } = this;
    stage.settle();
    scene.update(view, stepS);
    for (const model of this.#avatars.values()) model.visible = false;
    if (scene.avatars === "none") return;
    for (const avatar of view.avatars) {
      const { seat, head } = avatar;
      const model = this.#avatars.get(seat) ?? this.#add(seat);
      const own = seat === view.seat;
      const away = view.players.some((player) => player.seat === seat && player.away);
      const drawn = (hand: Hand): boolean =>
        scene.avatars === "no-hands" ? (!own || this.ownBody) && hand !== dominantHand(avatar) : !own || this.ownHands;
      model.visible = true;
      model.update(avatar, nameOf(view, seat) + (away ? " (away)" : ""), stepS, {
        body: distance(head.position, stage.eye) > (own && !this.ownBody ? OWN_NEAR_M : NEAR_M),
        left: drawn("left"),
        right: drawn("right"),
      });
    }
  }

  dispose(): void {
    this.scene.dispose?.();
    this.stage.sound.stopLoops();
    free(this.root);
  }

  #add(seat: number): AvatarModel {
    const model = new AvatarModel(seat);
    this.#avatars.set(seat, model);
    this.root.add(model);
    return model;
  }
}

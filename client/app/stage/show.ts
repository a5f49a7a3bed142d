import { Group, type Mesh } from "three";
import { dominantHand, type Hand } from "../../../schema/tracks.ts";
import { distance } from "../../../schema/vector.ts";
import type { AvatarView, GameView } from "../../net/view.ts";
import type { Scene, SceneContext, SceneDefinition } from "../scenes/scene.ts";
import { AvatarModel } from "../kit/avatar.ts";
import { place } from "../kit/place.ts";
import { seatCircle } from "../kit/room.ts";
import { stylusModel } from "../kit/stylus.ts";
import { nameOf } from "../kit/words.ts";
import { free } from "./free.ts";
import type { Stage } from "./stage.ts";

/** A body this near the eye would block the view. A scene's own cameras stand behind the players, so they need more. */
const NEAR_M = { head: 0.5, camera: 1, own: 1.6 };

interface Figure {
  avatar: AvatarModel;
  stylus: Mesh | undefined;
}

/** A game's scene and its players on a stage. It is driven by views alone, live or recorded. */
export class Show {
  readonly root = new Group();
  readonly scene: Scene;
  /** A headset draws the real hands or controllers itself. */
  inHeadset = false;
  /** A replay's overview shows the viewer like anyone else. */
  ownBody = false;
  /** The seat that the camera follows. Its name tag would hang in the middle of the view. */
  followed = 0;
  readonly #blind: boolean;
  readonly #figures = new Map<number, Figure>();

  constructor(
    readonly stage: Stage,
    definition: SceneDefinition,
    live: Partial<Pick<SceneContext, "client" | "panels" | "vibrate" | "blind">> = {},
  ) {
    this.#blind = live.blind ?? false;
    stage.scene.add(this.root);
    this.scene = definition.create({ root: this.root, sound: stage.sound, vibrate: () => undefined, ...live });
    // Shaders that were first needed in mid-game would stall a frame.
    if (stage.drawing) stage.renderer.compile(stage.scene, stage.camera);
  }

  /** Call it once the camera is in place, and before `stage.render`. */
  update(view: GameView, stepS: number): void {
    this.stage.settle();
    this.scene.update(view, stepS);
    for (const { avatar, stylus } of this.#figures.values()) {
      avatar.visible = false;
      if (stylus) stylus.visible = false;
    }
    const styluses = this.scene.styluses?.(view);
    for (const avatar of view.avatars) {
      const figure = this.#figures.get(avatar.seat) ?? this.#add(avatar.seat, view);
      this.#pose(figure.avatar, avatar, view, stepS);
      const held = styluses?.find(({ seat }) => seat === avatar.seat);
      if (!held || !figure.stylus) continue;
      figure.stylus.visible = true;
      figure.stylus.scale.x = dominantHand(avatar) === "left" ? -1 : 1;
      place(figure.stylus, { position: held.tip, rotation: held.hand.rotation });
    }
  }

  dispose(): void {
    this.scene.dispose?.();
    this.stage.sound.stopLoops();
    free(this.root);
  }

  #pose(model: AvatarModel, avatar: AvatarView, view: GameView, stepS: number): void {
    const { scene, inHeadset } = this;
    const { seat, head } = avatar;
    const own = seat === view.seat;
    const nearM = own && !this.ownBody ? NEAR_M.own : scene.cameras && !inHeadset ? NEAR_M.camera : NEAR_M.head;
    const body = distance(head.position, this.stage.eye) > nearM;
    // A stylus has a hand of its own, which shares its lag.
    const drawn = (hand: Hand): boolean =>
      scene.styluses ? body && hand !== dominantHand(avatar) : !(own && inHeadset);
    const away = !this.#blind && view.players.some((player) => player.seat === seat && player.away);
    model.visible = true;
    const tag = seat === this.followed ? "" : nameOf(view, seat) + (away ? " (away)" : "");
    model.update(avatar, tag, stepS, {
      body,
      left: drawn("left"),
      right: drawn("right"),
    });
  }

  #add(seat: number, view: GameView): Figure {
    const { scene, root } = this;
    const figure = { avatar: new AvatarModel(seat), stylus: scene.styluses && stylusModel(seat) };
    this.#figures.set(seat, figure);
    root.add(figure.avatar);
    if (figure.stylus) root.add(figure.stylus);
    if (scene.circleM) root.add(seatCircle(seat, scene.stand(seat, view), scene.circleM));
    return figure;
  }
}

import { Group, type Mesh } from "three";
import { dominantHand, type Hand } from "../../../schema/tracks.ts";
import { distance, type Vec3 } from "../../../schema/vector.ts";
import type { AvatarView, GameView } from "../../net/view.ts";
import type { Scene, SceneContext, SceneDefinition } from "../scenes/scene.ts";
import type { AvatarShown } from "../../three/avatar-model.ts";
import { Avatars } from "../../three/avatars.ts";
import { free } from "../../three/free.ts";
import type { Level } from "../../three/level.ts";
import { Models } from "../../three/models.ts";
import { place } from "../../three/kit/place.ts";
import { seatCircle } from "../../three/kit/room.ts";
import { stylusModel } from "../../three/kit/stylus.ts";
import { nameOf } from "../../three/kit/words.ts";
import type { Stage } from "./stage.ts";

/** A body this near the eye would block the view. A scene's own cameras stand behind the players, so they need more. */
const NEAR_M = { head: 0.5, camera: 1, own: 1.6 };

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
  readonly #avatars: Avatars;
  readonly #platforms: Models;
  /** Each seat that has been seen, and its stylus if the game has any. */
  readonly #styluses = new Map<number, Mesh | undefined>();

  constructor(
    readonly stage: Stage,
    definition: SceneDefinition,
    live: Partial<Pick<SceneContext, "client" | "panels" | "vibrate" | "blind">> = {},
    /** With it the avatars' shadows lie on the level, and without it at height 0. */
    level?: Level,
  ) {
    this.#blind = live.blind ?? false;
    stage.scene.add(this.root);
    this.scene = definition.create({ root: this.root, sound: stage.sound, vibrate: () => undefined, ...live });
    const groundUnder = level && ((point: Vec3): number | undefined => level.groundUnder(point));
    this.#avatars = new Avatars({ avatar: this.scene.avatar, groundUnder });
    this.#platforms = new Models({ looks: this.scene.platformLooks });
    this.root.add(this.#avatars, this.#platforms);
    // Shaders that were first needed in mid-game would stall a frame.
    if (stage.drawing) stage.renderer.compile(stage.scene, stage.camera);
  }

  /** Call it once the camera is in place, and before `stage.render`. */
  update(view: GameView, stepS: number): void {
    this.stage.settle();
    this.scene.update(view, stepS);
    this.#platforms.update(view.platforms);
    this.#avatars.update(view, stepS, this.stage.eye, (avatar) => this.#shown(avatar, view));
    for (const { seat } of view.avatars) if (!this.#styluses.has(seat)) this.#add(seat, view);
    const styluses = this.scene.styluses?.(view);
    if (!styluses) return;
    for (const stylus of this.#styluses.values()) if (stylus) stylus.visible = false;
    for (const avatar of view.avatars) {
      const stylus = this.#styluses.get(avatar.seat);
      const held = styluses.find(({ seat }) => seat === avatar.seat);
      if (!held || !stylus) continue;
      stylus.visible = true;
      stylus.scale.x = dominantHand(avatar) === "left" ? -1 : 1;
      place(stylus, { position: held.tip, rotation: held.hand.rotation });
    }
  }

  dispose(): void {
    this.scene.dispose?.();
    this.stage.sound.stopLoops();
    this.#avatars.dispose();
    free(this.root);
  }

  #shown(avatar: AvatarView, view: GameView): Partial<AvatarShown> {
    const { scene, inHeadset } = this;
    const { seat, head } = avatar;
    const own = seat === view.seat;
    const nearM = own && !this.ownBody ? NEAR_M.own : scene.cameras && !inHeadset ? NEAR_M.camera : NEAR_M.head;
    const body = distance(head.position, this.stage.eye) > nearM;
    // A stylus has a hand of its own, which shares its lag.
    const drawn = (hand: Hand): boolean =>
      scene.styluses ? body && hand !== dominantHand(avatar) : !(own && inHeadset);
    const shown: Partial<AvatarShown> = { body, left: drawn("left"), right: drawn("right") };
    // A blind test must not say who is away.
    if (seat === this.followed || this.#blind) shown.name = seat === this.followed ? "" : nameOf(view, seat);
    return shown;
  }

  #add(seat: number, view: GameView): void {
    const { scene, root } = this;
    const stylus = scene.styluses && stylusModel(seat);
    this.#styluses.set(seat, stylus);
    if (stylus) root.add(stylus);
    if (scene.circleM) root.add(seatCircle(seat, scene.stand(seat, view), scene.circleM));
  }
}

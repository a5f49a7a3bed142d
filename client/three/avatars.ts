import { Group, type Object3D } from "three";
import { type Hand, HANDS } from "../../schema/tracks.ts";
import { distance, type Vec3 } from "../../schema/vector.ts";
import { place } from "./kit/place.ts";
import { nameOf } from "./kit/words.ts";
import type { AvatarView } from "../net/view.ts";
import { type AvatarLook, AvatarModel, type AvatarShown } from "./avatar-model.ts";
import type { SharedView } from "./view.ts";

/** A body this near the eye would block the view. */
const NEAR_M = 0.5;

export interface AvatarsOptions {
  /** Makes a seat's avatar. Default: a head, a torso, gloves and a name, in the seat's colour. */
  avatar?: ((seat: number) => AvatarLook) | undefined;
  /** The height of the ground below a point, for the shadows. Default 0. */
  groundUnder?(point: Vec3): number | undefined;
}

/** An avatar of up to three objects, which are put where the head and the hands are. Each faces -z. */
export class RigidAvatar extends Group implements AvatarLook {
  constructor(readonly parts: Partial<Record<"head" | Hand, Object3D>>) {
    super();
    for (const part of Object.values(parts)) if (part) this.add(part);
  }

  update(avatar: AvatarView, shown: AvatarShown): void {
    for (const name of ["head", ...HANDS] as const) {
      const part = this.parts[name];
      if (!part) continue;
      part.visible = shown[name === "head" ? "body" : name];
      place(part, avatar[name]);
    }
  }
}

/** An avatar for each player. They are made as players come, and disposed of as they go. */
export class Avatars extends Group {
  readonly #looks = new Map<number, AvatarLook>();

  constructor(readonly options: AvatarsOptions = {}) {
    super();
  }

  get(seat: number): AvatarLook | undefined {
    return this.#looks.get(seat);
  }

  /** A body is left out where it is at the `eye`. `change` may alter what is shown of each avatar. */
  update(view: SharedView, stepS: number, eye: Vec3, change?: (avatar: AvatarView) => Partial<AvatarShown>): void {
    const { avatar: make = (seat) => new AvatarModel(seat), groundUnder = () => 0 } = this.options;
    for (const seat of this.#looks.keys()) if (!view.avatars.some((avatar) => avatar.seat === seat)) this.#drop(seat);
    for (const avatar of view.avatars) {
      const { seat, head } = avatar;
      let look = this.#looks.get(seat);
      if (!look) {
        this.#looks.set(seat, (look = make(seat)));
        this.add(look);
      }
      const away = view.players.some((player) => player.seat === seat && player.away);
      look.update(avatar, {
        name: nameOf(view, seat) + (away ? " (away)" : ""),
        stepS,
        groundM: groundUnder(head.position),
        body: distance(head.position, eye) > NEAR_M,
        left: true,
        right: true,
        ...change?.(avatar),
      });
    }
  }

  override dispose(): void {
    super.dispose();
    for (const seat of this.#looks.keys()) this.#drop(seat);
    this.removeFromParent();
  }

  #drop(seat: number): void {
    const look = this.#looks.get(seat)!;
    look.removeFromParent().dispose();
    this.#looks.delete(seat);
  }
}

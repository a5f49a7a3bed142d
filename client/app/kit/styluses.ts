import { Group } from "three";
import { STYLUS, tipOfAvatar } from "../../../games/stylus.ts";
import { dominantHand } from "../../../schema/tracks.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import type { GameView } from "../../net/view.ts";
import { place } from "./place.ts";
import { stylusModel } from "./stylus.ts";

/** A stylus in each avatar's dominant hand. */
export class Styluses extends Group {
  constructor(seats: number) {
    super();
    for (let seat = 1; seat <= seats; seat++) this.add(stylusModel(seat, STYLUS.lengthM + 0.04, STYLUS.tipRadiusM));
  }

  /** `shown` may move a tip, such as back to the surface that it presses into. */
  update({ avatars }: GameView, shown = (tip: Vec3): Vec3 => tip): void {
    this.children.forEach((model, i) => {
      const avatar = avatars.find(({ seat }) => seat === i + 1);
      model.visible = avatar !== undefined;
      if (avatar) place(model, { ...avatar[dominantHand(avatar)], position: shown(tipOfAvatar(avatar)) });
    });
  }
}

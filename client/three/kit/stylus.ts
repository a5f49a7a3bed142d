import { Mesh } from "three";
import { STYLUS, tipOfAvatar } from "../../../gamekit/stylus.ts";
import type { Pose } from "../../../schema/pose.ts";
import { dominantHand } from "../../../schema/tracks.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import type { GameView } from "../../net/view.ts";
import { glove } from "./glove.ts";
import { PALETTE, seatColour } from "./palette.ts";
import { finish, Shapes } from "./shapes.ts";

export interface StylusShown {
  seat: number;
  hand: Pose;
  /** Where the tip is drawn: on what it touches, and not inside. */
  tip: Vec3;
}

/** Its end stands out behind the hand. */
const LENGTH_M = STYLUS.lengthM + 0.04;
const RADIUS_M = LENGTH_M * 0.045;

/** A stylus in each avatar's dominant hand, just as it is held. */
export function heldStyluses({ avatars }: GameView): StylusShown[] {
  return avatars.map((avatar) => ({ seat: avatar.seat, hand: avatar[dominantHand(avatar)], tip: tipOfAvatar(avatar) }));
}

/** A stylus in a ghostly right hand that hides little. The ball of its tip is at the origin, and it points along -z. */
export function stylusModel(seat: number): Mesh {
  const colour = seatColour(seat);
  const along = { turn: [Math.PI / 2, 0, 0] } as const;
  const ghost = Object.assign(finish("matte"), { transparent: true, opacity: 0.45 });
  const hand = new Mesh(glove("right", colour, true), ghost);
  hand.position.z = 0.85 * LENGTH_M;
  hand.rotation.x = -0.7;
  hand.renderOrder = 4;
  return new Shapes()
    .sphere(STYLUS.tipRadiusM, [0, 0, 0], colour)
    .cylinder([RADIUS_M, RADIUS_M * 0.3, LENGTH_M * 0.3], [0, 0, LENGTH_M * 0.15], PALETTE.mist, along)
    .cylinder([RADIUS_M, RADIUS_M, LENGTH_M * 0.7], [0, 0, LENGTH_M * 0.65], PALETTE.slate, along)
    .cylinder([RADIUS_M * 1.15, RADIUS_M * 1.15, LENGTH_M * 0.2], [0, 0, LENGTH_M * 0.42], colour, along)
    .sphere(RADIUS_M * 1.1, [0, 0, LENGTH_M], colour)
    .mesh("gloss")
    .add(hand);
}

import { Mesh } from "three";
import { glove } from "./avatar.ts";
import { PALETTE, seatColour } from "./palette.ts";
import { finish, Shapes } from "./shapes.ts";

/** A stylus in a seat's colour, in a ghostly hand that hides little. The ball of its tip is at the origin, and it points along -z. */
export function stylusModel(seat: number, lengthM = 0.22, tipRadiusM = 0.012): Mesh {
  const along = { turn: [Math.PI / 2, 0, 0] } as const;
  const radiusM = lengthM * 0.045;
  const hand = new Mesh(
    glove("right", seatColour(seat), true),
    Object.assign(finish("matte"), { transparent: true, opacity: 0.45 }),
  );
  hand.position.z = 0.85 * lengthM;
  hand.rotation.x = -0.7;
  hand.renderOrder = 4;
  return new Shapes()
    .sphere(tipRadiusM, [0, 0, 0], seatColour(seat))
    .cylinder([radiusM, radiusM * 0.3, lengthM * 0.3], [0, 0, lengthM * 0.15], PALETTE.mist, along)
    .cylinder([radiusM, radiusM, lengthM * 0.7], [0, 0, lengthM * 0.65], PALETTE.slate, along)
    .cylinder([radiusM * 1.15, radiusM * 1.15, lengthM * 0.2], [0, 0, lengthM * 0.42], seatColour(seat), along)
    .sphere(radiusM * 1.1, [0, 0, lengthM], seatColour(seat))
    .mesh("gloss")
    .add(hand);
}

import type { BufferGeometry } from "three";
import type { Hand } from "../../../schema/tracks.ts";
import { PALETTE } from "./palette.ts";
import { Shapes, type Triple } from "./shapes.ts";

/** A glove, thumb up and fingers along -z, as it holds a controller. */
export function glove(hand: Hand, colour: string, closed: boolean): BufferGeometry {
  const side = hand === "right" ? 1 : -1;
  const at = (x: number, y: number, z: number): Triple => [x * side, y, z];
  const shapes = new Shapes()
    .box([0.032, 0.085, 0.09], at(0.035, 0, 0.025), colour, { roundM: 0.015 })
    .cylinder([0.036, 0.033, 0.035], at(0.035, -0.003, 0.085), PALETTE.paper, { turn: [Math.PI / 2, 0, 0] })
    .rod([at(0.025, 0.03, 0.04), at(0.005, 0.052, 0.012), at(-0.008, closed ? 0.05 : 0.066, -0.018)], 0.0115, colour);
  [0.07, 0.078, 0.072, 0.056].forEach((lengthM, finger) => {
    const y = 0.031 - finger * 0.021;
    const curl = closed
      ? [at(0.016, y, -0.045), at(-0.014, y, -0.035), at(-0.02, y, -0.012)]
      : [at(0.031, y * 1.1, -0.015 - lengthM * 0.55), at(0.016, y * 1.2, -0.015 - lengthM)];
    shapes.rod([at(0.036, y, -0.015), ...curl], 0.0102, colour);
  });
  return shapes.geometry();
}

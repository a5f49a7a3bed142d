import { Group } from "three";
import { blobShadow, Label, PALETTE, Shapes } from "../../../api/three.ts";
import { GOAL, POLE, START, TABLE } from "../rules/layout.ts";

const TOP_M = 0.05;

/** The table with its two poles. */
export function table(): Group {
  const { topM, halfLengthM, halfWidthM } = TABLE;
  const legs = new Shapes();
  for (const x of [-1, 1]) {
    for (const z of [-1, 1]) {
      const at = [x * (halfLengthM - 0.07), (topM - TOP_M) / 2, z * (halfWidthM - 0.07)] as const;
      legs.box([0.05, topM - TOP_M, 0.05], at, PALETTE.slate);
    }
  }
  legs.grounded();
  legs.box([2 * halfLengthM, TOP_M, 2 * halfWidthM], [0, topM - TOP_M / 2, 0], PALETTE.slate, { roundM: 0.012 });

  const shaftM = POLE.heightM - POLE.radiusM;
  const poles = [START, GOAL].map(({ x, z }) => {
    const colour = x === GOAL.x ? PALETTE.teal : PALETTE.mist;
    legs.ring(0.16, 0.003, [x, topM, z], colour);
    const pole = new Shapes()
      .cylinder([POLE.radiusM, POLE.radiusM, shaftM], [0, shaftM / 2, 0], colour)
      .sphere(POLE.radiusM, [0, shaftM, 0], colour)
      .mesh("gloss");
    pole.name = x === GOAL.x ? "goal" : "start";
    pole.position.set(x, topM, z);
    return pole;
  });
  const finish = new Label("Finish", { heightM: 0.045 });
  finish.position.set(GOAL.x + 0.14, topM + POLE.heightM - 0.04, GOAL.z);
  return new Group().add(legs.mesh(), ...poles, finish, blobShadow(0.6, [{ x: 0, z: 0, stretch: [1.8, 1] }]));
}

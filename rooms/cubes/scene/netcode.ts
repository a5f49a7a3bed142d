import { Meters } from "../../../api/client.ts";
import { Vec3 } from "../../../api/schema.ts";
import { lengthOf, type NetcodeGuide } from "../../../api/three.ts";
import type { CubesView } from "../client.ts";

const ownTip = ({ styluses, seat }: CubesView): Vec3 | undefined =>
  styluses.find((stylus) => stylus.seat === seat)?.tip;

/** The point of one's own cube that the tip pulls on. */
function ownGrip({ cubes, seat }: CubesView): Vec3 | undefined {
  const cube = cubes.find((other) => other.seat === seat);
  return cube?.held ? Vec3.add(cube.position, cube.grip) : undefined;
}

const otherCubes = ({ cubes, seat }: CubesView): Vec3[] =>
  cubes.filter((cube) => cube.seat !== seat).map(({ position }) => position);

const guide: NetcodeGuide<CubesView> = {
  watchFor: {
    adaptive: "Watch the ball: on a slow network, whoever is first about to reach it has the right of way.",
    reference: "Watch the cubes: on the slower link one trails its stylus, and its player sees each ball late.",
  },
  meters: () => [
    Meters.worded(
      Meters.lag(ownTip, ownGrip),
      (lagMs) => `Your cube, on its spring, trailed your stylus by ${Math.round(lagMs)} ms.`,
    ),
    Meters.worded(Meters.largestStep(otherCubes), (stepM) => `The largest jump of another's cube: ${lengthOf(stepM)}.`),
  ],
};

export default guide;

// A hand passes through scenery, so a body can be let go inside it. A physics engine would push it out of the nearest
// face, or none, and so through the floor as readily as onto it.
import { addScaled, type Bounds, dot, inside, vec, type Vec3 } from "../../schema/vector.ts";
import { PUSH_OUT_M } from "../physics.ts";

const DOWN = vec(0, -1, 0);
const FACES = [vec(0, 1, 0), vec(1, 0, 0), vec(-1, 0, 0), vec(0, 0, 1), vec(0, 0, -1), DOWN];

const above = ({ min, max }: Bounds, { x, y, z }: Vec3): boolean =>
  y >= max.y && x >= min.x && x <= max.x && z >= min.z && z <= max.z;

/**
 * The nearest place to `centre` that is outside the scenery, and over some of it if one such is near. `extentM` is how
 * far the body reaches from its centre in a direction.
 */
export function clearOf(scenery: readonly Bounds[], centre: Vec3, extentM: (direction: Vec3) => number): Vec3 {
  const { x, z } = centre;
  const boxes = scenery.filter(
    ({ min, max }) =>
      min.x - x <= PUSH_OUT_M && x - max.x <= PUSH_OUT_M && min.z - z <= PUSH_OUT_M && z - max.z <= PUSH_OUT_M,
  );
  const overGround = (point: Vec3): boolean => boxes.some((box) => above(box, point));
  // A body that hangs from the underside of a thin floor is in that floor.
  const hangingM = overGround(centre) ? 0 : extentM(FACES[0]!);
  const around = boxes.filter(({ min, max }) => inside({ min: addScaled(min, DOWN, hangingM), max }, centre));
  if (around.length === 0) return centre;
  const exits = FACES.map((face) => {
    const depthM = ({ min, max }: Bounds): number => Math.max(dot(min, face), dot(max, face)) - dot(centre, face);
    const beyondM = extentM(vec(-face.x, -face.y, -face.z));
    // Boxes may overlap or adjoin, so the way out can lead through several.
    let [lengthM, blocking] = [0, around];
    while (blocking.length > 0) {
      lengthM = Math.max(...blocking.map(depthM)) + beyondM;
      blocking = boxes.filter((box) => depthM(box) > lengthM && inside(box, addScaled(centre, face, lengthM)));
    }
    return { lengthM, point: addScaled(centre, face, lengthM) };
  })
    .filter(({ lengthM }) => lengthM <= PUSH_OUT_M)
    .sort((a, b) => a.lengthM - b.lengthM);
  return (exits.find(({ point }) => overGround(point)) ?? exits[0])?.point ?? centre;
}

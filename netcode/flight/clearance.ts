// A hand passes through scenery, so a body can be let go inside it. A physics engine would push it out of the nearest
// face, or none, and so through the floor as readily as onto it.
import { addScaled, scale, UP, vec, type Vec3 } from "../../schema/vector.ts";
import { PUSH_OUT_M } from "../physics.ts";

const DOWN = vec(0, -1, 0);
/** The ways out, in opposite pairs, with up first. */
export const FACES = [UP, DOWN, vec(1, 0, 0), vec(-1, 0, 0), vec(0, 0, 1), vec(0, 0, -1)];
/** A point this far past a surface has crossed it. */
const PAST_M = 0.001;

/** What must be known of the scenery to get a body out of it. */
export interface Obstacles {
  /** How far the first surface along a ray is, and whether it is the back of a mesh. */
  cast(point: Vec3, direction: Vec3): { gapM: number; behind: boolean } | undefined;
  /** If the point is inside something, how far that goes on towards each of `FACES`. */
  exitsM(point: Vec3): number[] | undefined;
}

/**
 * The nearest place to `centre` that is outside the scenery, and over some of it if one such is near. `extentM` is how
 * far the body reaches from `centre` in a direction.
 */
export function clearOf(scenery: Obstacles, centre: Vec3, extentM: (direction: Vec3) => number): Vec3 {
  const overGround = (point: Vec3): boolean => scenery.cast(point, DOWN) !== undefined;
  const depthsM =
    scenery.exitsM(centre) ?? (overGround(centre) ? undefined : underground(scenery, centre, extentM(UP)));
  if (!depthsM) return centre;
  const exits = depthsM
    .map((depthM, i) => {
      const face = FACES[i]!;
      const beyondM = Math.max(PAST_M, extentM(scale(face, -1)));
      // Pieces may overlap or adjoin, so the way out can lead through several.
      let lengthM = 0;
      for (let nextM: number | undefined = depthM; nextM !== undefined && lengthM <= PUSH_OUT_M;) {
        lengthM += nextM + beyondM;
        if (lengthM <= PUSH_OUT_M) nextM = scenery.exitsM(addScaled(centre, face, lengthM))?.[i];
      }
      return { lengthM, point: addScaled(centre, face, lengthM) };
    })
    .filter(({ lengthM }) => lengthM <= PUSH_OUT_M)
    .sort((a, b) => a.lengthM - b.lengthM);
  return (exits.find(({ point }) => overGround(point)) ?? exits[0])?.point ?? centre;
}

/** The depth of a body with nothing below it, if it hangs from a thin floor or is under the skin of a terrain. */
function underground(scenery: Obstacles, centre: Vec3, heightM: number): [number] | undefined {
  const roof = scenery.cast(centre, UP);
  if (!roof || !(roof.behind || roof.gapM <= heightM)) return undefined;
  return [roof.gapM + (scenery.exitsM(addScaled(centre, UP, roof.gapM + PAST_M))?.[0] ?? 0)];
}

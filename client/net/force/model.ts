// The force near the handle, in a form that crosses to the worker and can be rendered there between frames.
import { add, addScaled, dot, length, normalize, scale, sub, vec, type Vec3, ZERO } from "../../../schema/vector.ts";

/** A spring, which may end at a plane. */
export interface LocalModel {
  at: Vec3;
  /** The force with the handle at `at`. */
  force: Vec3;
  /** The rows of a symmetric matrix: how the force changes for each metre that the handle moves. */
  slopes: [Vec3, Vec3, Vec3];
  /** It only pushes, as a surface does. Beyond the plane where its push has run out there is no force. */
  oneSided: boolean;
}

type Field = (point: Vec3) => Vec3;

const PROBE_M = 0.0001;
const AXES = [vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)];
const KEYS = ["x", "y", "z"] as const;

const times = ([x, y, z]: LocalModel["slopes"], by: Vec3): Vec3 => vec(dot(x, by), dot(y, by), dot(z, by));

export function forceOf(model: LocalModel, point: Vec3): Vec3 {
  const force = add(model.force, times(model.slopes, sub(point, model.at)));
  return model.oneSided && dot(force, model.force) <= 0 ? ZERO : force;
}

/** No direction is stiffer than this, in newtons a metre. */
export const stiffnessOf = ({ slopes }: LocalModel): number =>
  Math.max(...slopes.map(({ x, y, z }) => Math.abs(x) + Math.abs(y) + Math.abs(z)));

function fitAt(field: Field, at: Vec3): LocalModel {
  const force = field(at);
  // An edge on one side, where the force jumps, would read as a very stiff spring. So the gentler side counts.
  const columns = AXES.map((axis) => {
    const slopeTo = (byM: number): Vec3 => scale(sub(field(addScaled(at, axis, byM)), force), 1 / byM);
    const [ahead, behind] = [slopeTo(PROBE_M), slopeTo(-PROBE_M)];
    return length(ahead) < length(behind) ? ahead : behind;
  });
  // Only a symmetric matrix gives no energy to a handle that goes round in a circle.
  const row = (i: 0 | 1 | 2): Vec3 =>
    scale(add(columns[i]!, vec(columns[0]![KEYS[i]], columns[1]![KEYS[i]], columns[2]![KEYS[i]])), 0.5);
  const slopes: LocalModel["slopes"] = [row(0), row(1), row(2)];
  const outwards = normalize(force);
  const depthM = length(force) / -dot(outwards, times(slopes, outwards));
  const beyond = addScaled(at, outwards, 1.5 * depthM + PROBE_M);
  return { at, force, slopes, oneSided: depthM > 0 && depthM < 1 && length(field(beyond)) === 0 };
}

/** Fits a model to a field around `point`. In free space it takes any surface that the handle meets before `ahead`. */
export function fitModel(field: Field, point: Vec3, ahead: Vec3): LocalModel {
  const here = fitAt(field, point);
  if (length(here.force) !== 0 || length(field(ahead)) === 0) return here;
  const surface = fitAt(field, ahead);
  return length(forceOf(surface, point)) === 0 ? surface : here;
}

// What a room gives to put a body on a hinge or a slider, and to drive it.
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { LONGEST_SWING_S } from "../../netcode/joint/path.ts";
import { poseFields } from "../../schema/fields.ts";
import { JointState } from "../../schema/joint.ts";
import type { Pose } from "../../schema/pose.ts";
import { length, normalize, UP, type Vec3 } from "../../schema/vector.ts";
import { optionsOf, placementSchema } from "./acts.ts";

/** How a jointed body moves when nobody holds it. */
export interface SwingOptions {
  /** It keeps e^-damping of its speed each second. From 0.2 to 100; default 2. */
  damping?: number;
  /** The share of its speed with which it rebounds from a limit. Default 0.2. */
  restitution?: number;
  /** A spring of this frequency, at most 5, brings it back to 0. Default: none. */
  springHz?: number;
}

/** Points and directions are in the world's frame. The body's given pose is the angle 0. */
export interface HingeOptions extends SwingOptions {
  /** Any point on the axis. */
  pivot: Vec3;
  /** Angles are anticlockwise as seen from its tip. Default: up. */
  axis?: Vec3;
  /** With one limit, the other is 0. With neither, it turns freely, and its angle is read from -π to π. */
  minRad?: number;
  maxRad?: number;
}

/** The body's given pose is the travel 0. */
export interface SliderOptions extends SwingOptions {
  /** The direction of travel, in the world's frame. */
  axis: Vec3;
  /** Give one limit or both. The default of each is 0. */
  minM?: number;
  maxM?: number;
}

/** A hinge is driven to an angle, and a slider to a travel, in `durationS`. That is at most 60, and by default 1. */
export type DriveOptions = ({ angleRad: number } | { travelM: number }) & { durationS?: number };

const point = placementSchema.shape.position;
const axis = point.refine((given) => length(given) > 1e-6, "a direction cannot be zero");
const WHY_ZERO = "the body's given pose is at 0, so the limits must include 0";
const lower = z.number().min(-1000).max(0, WHY_ZERO).optional();
const upper = z.number().min(0, WHY_ZERO).max(1000).optional();
const swing = {
  damping: z.number().min(0.2).max(100).default(2),
  restitution: z.number().min(0).max(1).default(0.2),
  springHz: z.number().min(0).max(5).default(0),
};

const hingeSchema = optionsOf({ pivot: point, axis: axis.default(UP), minRad: lower, maxRad: upper, ...swing }).refine(
  ({ minRad = 0, maxRad = 0 }) => maxRad - minRad < 2 * Math.PI - 0.001,
  "minRad and maxRad are in radians, and must be less than a full turn apart; leave out both for a wheel",
);
const sliderSchema = optionsOf({ axis, minM: lower, maxM: upper, ...swing }).refine(
  ({ minM = 0, maxM = 0 }) => maxM > minM,
  "give maxM or minM, to say how far it slides",
);

/** The state of the joint that a body's options ask for, if any. */
export function jointFrom(id: string, zero: Pose, hinge: unknown, slider: unknown): JointState | undefined {
  if (hinge !== undefined && slider !== undefined)
    throw new LagroomError(`The body ${quote(id)} has both a hinge and a slider. Give one of them.`);
  if (hinge !== undefined) {
    const { pivot, axis, minRad, maxRad, ...feel } = parse(`hinge of ${quote(id)}`, hingeSchema, hinge);
    const unset = minRad === undefined && maxRad === undefined ? Infinity : 0;
    return stateOf(zero, pivot, axis, { type: "hinge", min: minRad ?? -unset, max: maxRad ?? unset, ...feel });
  }
  if (slider === undefined) return undefined;
  const { axis, minM = 0, maxM = 0, ...feel } = parse(`slider of ${quote(id)}`, sliderSchema, slider);
  return stateOf(zero, zero.position, axis, { type: "slider", min: minM, max: maxM, ...feel });
}

/** The fields of a joint's state for the drive that the room asks for. */
export function driveFrom(id: string, joint: JointState | undefined, options: unknown): Partial<JointState> {
  if (!joint) throw new LagroomError(`The body ${quote(id)} has no hinge or slider to drive. Give it one in add.`);
  const key = joint.type === "hinge" ? "angleRad" : "travelM";
  const [min, max] = [Math.max(joint.min, -1000), Math.min(joint.max, 1000)];
  const within = (value: number): boolean => Math.fround(value) >= min && Math.fround(value) <= max;
  const schema = optionsOf({
    [key]: z.number().refine(within, `the ${joint.type} goes from ${+min.toFixed(4)} to ${+max.toFixed(4)}`),
    durationS: z.number().min(0).max(LONGEST_SWING_S).default(1),
  });
  const drive = parse(`drive of ${quote(id)}`, schema, options);
  return { driveTo: Math.fround(drive[key]!), driveS: Math.fround(drive.durationS!) };
}

/** Numbers are rounded as the wire rounds them, so that the server and its clients work out the same swings. */
function stateOf(zero: Pose, pivot: Vec3, direction: Vec3, rest: Partial<JointState>): JointState {
  const { x: ax, y: ay, z: az } = normalize(direction);
  const fields = { ...poseFields(zero), px: pivot.x, py: pivot.y, pz: pivot.z, ax, ay, az, ...rest };
  const rounded = Object.entries(fields).map(([key, value]) => [
    key,
    typeof value === "number" ? Math.fround(value) : value,
  ]);
  return new JointState(Object.fromEntries(rounded) as Partial<JointState>);
}

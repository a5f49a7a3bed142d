import { readPose } from "../../schema/fields.ts";
import type { JointState } from "../../schema/joint.ts";
import { compose, fromTurn, inverse, type Motion, multiply, ORIGIN } from "../../schema/pose.ts";
import { type Pose, type Quat, relative, rotate } from "../../schema/pose.ts";
import { add, addScaled, clamp, cross, distance, dot, length, normalize } from "../../schema/vector.ts";
import { scale, smoothstep, sub, vec, type Vec3, ZERO } from "../../schema/vector.ts";

/** A hand this near a hinge's axis turns it with the wrist, as a knob. From twice as far, only its position counts. */
const KNOB_M = 0.06;
const FASTEST_RADPS = 30;
const TURN_RAD = 2 * Math.PI;

/** Where a joint stands. A hinge has the angle, and a slider the travel. */
export interface JointReading {
  angleRad?: number;
  travelM?: number;
}

/** The geometry of a hinge or a slider. It converts between a body's pose and the joint's value: an angle or a travel. */
export class Joint {
  static readonly #known = new WeakMap<JointState, Joint>();
  readonly #slides: boolean;
  readonly #zero: Pose;
  readonly #pivot: Vec3;
  readonly #axis: Vec3;

  private constructor(readonly state: JointState) {
    const { type, px, py, pz, ax, ay, az } = state;
    this.#slides = type === "slider";
    this.#zero = readPose(state);
    this.#pivot = vec(px, py, pz);
    this.#axis = normalize(vec(ax, ay, az));
  }

  /** The joint of a body, if it has one. */
  static of({ joint }: { joint?: JointState }): Joint | undefined {
    if (!joint) return undefined;
    if (!Joint.#known.has(joint)) Joint.#known.set(joint, new Joint(joint));
    return Joint.#known.get(joint);
  }

  /** The body's motion when the joint has this value, and changes it by `speed` in a second. */
  at(value: number, speed = 0): Motion {
    const { position, rotation } = this.#zero;
    const rate = scale(this.#axis, speed);
    if (this.#slides) return { position: addScaled(position, this.#axis, value), rotation, velocity: rate, spin: ZERO };
    const turn = fromTurn(scale(this.#axis, value));
    const arm = rotate(turn, sub(position, this.#pivot));
    return {
      position: add(this.#pivot, arm),
      rotation: multiply(turn, rotation),
      velocity: cross(rate, arm),
      spin: rate,
    };
  }

  /** The value, within the limits, that comes nearest to a pose. A hinge goes by the rotation alone. */
  valueAt({ position, rotation }: Pose): number {
    return this.#limit(this.#slides ? dot(sub(position, this.#zero.position), this.#axis) : this.#twist(rotation));
  }

  /** The part of a motion that the joint allows. A hinge goes by the spin, or by the velocity if there is none. */
  speedOf({ position, velocity, spin }: Motion): number {
    if (this.#slides) return dot(velocity, this.#axis);
    const arm = this.#arm(position);
    const pushed = length(arm) > KNOB_M ? dot(cross(arm, velocity), this.#axis) / dot(arm, arm) : 0;
    return clamp(dot(spin, this.#axis) || pushed, -FASTEST_RADPS, FASTEST_RADPS);
  }

  read(pose: Pose): JointReading {
    return { [this.#slides ? "travelM" : "angleRad"]: this.valueAt(pose) };
  }

  /** The nearest pose that the joint allows. */
  constrain(pose: Pose): Pose {
    const { position, rotation } = this.at(this.valueAt(pose));
    return { position, rotation };
  }

  /**
   * The body's pose in a hand that took hold of it at `offset`, which is the body's pose in the hand's frame then. The
   * point that was taken comes as near to the hand as the joint allows. It needs no history, so every screen agrees.
   */
  follow(grip: Pose, offset: Pose): Pose {
    const free = compose(grip, offset);
    const handle = handleOf(this.#zero, offset);
    if (this.#slides) return this.at(this.#limit(dot(sub(grip.position, handle), this.#axis)));
    const [from, to] = [this.#arm(handle), this.#arm(grip.position)];
    const [pulled, twisted] = [this.#angle(from, to), this.#twist(free.rotation)];
    const leverage = smoothstep(length(from) / KNOB_M - 1);
    const mix = (part: (angle: number) => number): number => leverage * part(pulled) + (1 - leverage) * part(twisted);
    return this.at(this.#limit(Math.atan2(mix(Math.sin), mix(Math.cos))));
  }

  /** How far that hand is from the point that it took. */
  strainM(grip: Pose, offset: Pose): number {
    return distance(grip.position, handleOf(this.follow(grip, offset), offset));
  }

  /** Where the centre of a hinged body is when it swings up to `point`, unless it passes farther off than `reachM`. */
  centreMeeting(point: Vec3, reachM: number): Vec3 | undefined {
    const arm = this.#arm(this.#zero.position);
    if (this.#slides || length(arm) <= KNOB_M) return undefined;
    const { position } = this.at(this.#limit(this.#angle(arm, this.#arm(point))));
    // A door reaches as far beyond its centre as its hinge is before it.
    return distance(position, point) <= length(arm) + reachM ? position : undefined;
  }

  /** The angle about a hinge's axis from one arm to another. */
  #angle(from: Vec3, to: Vec3): number {
    return Math.atan2(dot(cross(from, to), this.#axis), dot(from, to));
  }

  /** From a hinge's axis straight out to a point. */
  #arm(point: Vec3): Vec3 {
    const from = sub(point, this.#pivot);
    return addScaled(from, this.#axis, -dot(from, this.#axis));
  }

  /** How far a rotation is turned about the axis, from the body's rotation at 0. */
  #twist(rotation: Quat): number {
    const turn = multiply(rotation, inverse(this.#zero.rotation));
    return 2 * Math.atan2(dot(turn, this.#axis), turn.w);
  }

  /** An angle is first taken to within half a turn of the middle of the limits, so that it stops at the nearer one. */
  #limit(value: number): number {
    const { min, max } = this.state;
    const middle = max === Infinity ? 0 : (min + max) / 2;
    return clamp(this.#slides ? value : value - TURN_RAD * Math.round((value - middle) / TURN_RAD), min, max);
  }
}

/** The point at which a hand holds a body that is at `pose`. */
const handleOf = (pose: Pose, offset: Pose): Vec3 => compose(pose, relative(offset, ORIGIN)).position;

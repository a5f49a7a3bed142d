import { Joint } from "../../../netcode/joint/joint.ts";
import { compose, type Pose, relative } from "../../../schema/pose.ts";
import { add, clamp, distance, normalize, sub, type Vec3 } from "../../../schema/vector.ts";
import type { BodyView, HandInput } from "../../net/view.ts";
import { lined } from "../pick.ts";
import type { Sight } from "../player.ts";
import type { Moment } from "./arm.ts";

/** The fastest that a pointer moves a hinge, in radians a second, and a slider, in metres a second. */
const FASTEST = { hinge: 5, slider: 2 };
/** A click takes this long to open or shut it. */
const TOGGLE_S = 0.7;
const REST_S = 0.1;
/** So many values within a frame's reach are tried, on each side of the present one. */
const TRIES = 12;
/** A player who walks this far from the hand lets go. */
const LEAVING_M = 2.5;

/** A hand on a door, drawer or lever. It follows the pointer, or after a plain click goes to the other end. */
export class Drag {
  /** The hand's pose in the body's frame. */
  readonly #grip: Pose;
  #value: number;
  /** From the pointer's direction to the hand's, which differ once the player has walked up to the body. */
  #offset: Vec3 | undefined;
  #dragged = false;
  #restS = 0;
  #toggle: { to: number; speed: number } | undefined;

  constructor(body: BodyView, hand: Pose) {
    this.#grip = relative(body.pose, hand);
    this.#value = body.angleRad ?? body.travelM ?? 0;
  }

  step(moment: Moment, body: BodyView): HandInput {
    const { screen, arm, sight, stepS, level } = moment;
    const joint = Joint.of(level.session.shared.bodies.get(body.id) ?? {});
    arm.walker.holdGaze();
    moment.walk({});
    moment.say("");
    if (!joint || distance(arm.pose.position, arm.walker.head.position) > LEAVING_M) return { pose: arm.pose };
    let grip = screen.held("use") && !this.#toggle;
    if (grip) {
      this.#dragged ||= screen.dragging;
      if (sight) this.#follow(joint, sight, stepS);
    } else if (!this.#dragged) {
      const { to, speed } = (this.#toggle ??= this.#otherEnd(joint));
      // The hand stands still for a moment before it opens, so that the body stays.
      this.#restS = Math.abs(to - this.#value) < 1e-6 ? this.#restS + stepS : 0;
      this.#value += clamp(to - this.#value, -speed * stepS, speed * stepS);
      grip = this.#restS < REST_S;
    }
    return { pose: arm.move(this.#handAt(joint, this.#value), 1), grip };
  }

  #handAt(joint: Joint, value: number): Pose {
    return compose(joint.at(value), this.#grip);
  }

  #follow(joint: Joint, { origin, direction }: Sight, stepS: number): void {
    const { type, min, max } = joint.state;
    this.#offset ??= sub(normalize(sub(this.#handAt(joint, this.#value).position, origin)), direction);
    if (!this.#dragged) return;
    const sight = { origin, direction: normalize(add(direction, this.#offset)) };
    const fit = (value: number): number => lined(sight, this.#handAt(joint, value).position);
    const from = this.#value;
    for (let i = -TRIES; i <= TRIES; i++) {
      const value = clamp(from + (FASTEST[type] * stepS * i) / TRIES, min, max);
      if (fit(value) > fit(this.#value)) this.#value = value;
    }
  }

  /** What is nearer to shut than to open is opened, and the other way round. A wheel gets a quarter of a turn. */
  #otherEnd({ state: { min, max } }: Joint): { to: number; speed: number } {
    const open = Math.abs(max) >= Math.abs(min) ? max : min;
    const end = Math.abs(this.#value) < Math.abs(open) / 2 ? open : 0;
    const to = Number.isFinite(open) ? end : this.#value + Math.PI / 2;
    return { to, speed: Math.abs(to - this.#value) / TOGGLE_S };
  }
}

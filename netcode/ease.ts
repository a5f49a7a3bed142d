import { fromTurn, multiply, type Pose, turnBetween } from "../schema/pose.ts";
import { add, clamp, length, scale, sub, type Vec3, ZERO } from "../schema/vector.ts";

const TIME_CONSTANT_S = 0.08;
/** The slowest rates end an ease exactly. The fastest speed keeps its steps near 4 cm at 72 frames a second. */
const SPEED_MPS = [0.2, 3] as const;
const TURN_RPS = [0.5, 15] as const;

function shrink(offset: Vec3, stepS: number, [slowest, fastest]: readonly [number, number]): Vec3 {
  const size = length(offset);
  const less = clamp(size / TIME_CONSTANT_S, slowest, fastest) * stepS;
  return size <= less ? ZERO : scale(offset, 1 - less / size);
}

/** Hides a correction: it keeps the difference between what was drawn and what is true, and lets it die away. */
export class Ease {
  #offset = ZERO;
  #turn = ZERO;

  /** The true pose has jumped from `from` to `to`. */
  absorb(from: Pose, to: Pose): void {
    const drawn = this.apply(from);
    this.#offset = sub(drawn.position, to.position);
    this.#turn = turnBetween(to.rotation, drawn.rotation);
  }

  /** `Infinity` ends it. */
  advance(stepS: number): void {
    this.#offset = shrink(this.#offset, stepS, SPEED_MPS);
    this.#turn = shrink(this.#turn, stepS, TURN_RPS);
  }

  apply(pose: Pose): Pose {
    if (this.#offset === ZERO && this.#turn === ZERO) return pose;
    return { position: add(pose.position, this.#offset), rotation: multiply(fromTurn(this.#turn), pose.rotation) };
  }
}

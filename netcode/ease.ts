import { fromTurn, multiply, type Pose, turnBetween } from "../schema/pose.ts";
import { add, clamp, distance, length, scale, sub, type Vec3, ZERO } from "../schema/vector.ts";

const TIME_CONSTANT_S = 0.08;
/** However large a correction is, it ends within this time. With the frame that shows it, that is under half a second. */
const LONGEST_S = 0.45;

/** A difference that dies away, at a rate between `slowest` and `fastest` unless that would take too long. */
class Offset {
  value = ZERO;
  #leftS = LONGEST_S;

  constructor(
    readonly slowest: number,
    readonly fastest: number,
  ) {}

  set(value: Vec3): void {
    // A jump adds time in proportion to its size, so that a stream of tiny ones cannot prolong a large one.
    const jump = distance(value, this.value);
    if (jump > 0) this.#leftS += ((LONGEST_S - this.#leftS) * jump) / (jump + length(this.value));
    this.value = value;
  }

  advance(stepS: number): void {
    if (this.value === ZERO) return;
    const size = length(this.value);
    const less = Math.max(clamp(size / TIME_CONSTANT_S, this.slowest, this.fastest), size / this.#leftS) * stepS;
    const ended = size <= less || stepS >= this.#leftS;
    this.value = ended ? ZERO : scale(this.value, 1 - less / size);
    this.#leftS = ended ? LONGEST_S : this.#leftS - stepS;
  }
}

/** Error smoothing after a reconciliation: it keeps the difference between what was drawn and what is true, and lets it die away. */
export class Ease {
  /** The slowest rates end an ease exactly. 3 m/s keeps its steps near 4 cm at 72 frames a second. */
  readonly #shift = new Offset(0.2, 3);
  readonly #turn = new Offset(0.5, 15);

  /** The true pose has jumped from `from` to `to`. */
  absorb(from: Pose, to: Pose): void {
    const drawn = this.apply(from);
    this.#shift.set(sub(drawn.position, to.position));
    this.#turn.set(turnBetween(to.rotation, drawn.rotation));
  }

  /** A step of `Infinity` ends the smoothing at once. */
  advance(stepS: number): void {
    this.#shift.advance(stepS);
    this.#turn.advance(stepS);
  }

  apply(pose: Pose): Pose {
    const shift = this.#shift.value;
    const turn = this.#turn.value;
    if (shift === ZERO && turn === ZERO) return pose;
    return { position: add(pose.position, shift), rotation: multiply(fromTurn(turn), pose.rotation) };
  }
}

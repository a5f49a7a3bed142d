import type { Feel } from "../../schema/carry.ts";
import { add, addScaled, clamp, dot, length, lerp, scale, sub, type Vec3, ZERO } from "../../schema/vector.ts";
import { KNEE_M } from "./give.ts";

/** The least that a hand may get out beyond what the two have put in: enough to lift 100 g by 1 cm. */
export const RESERVE_J = 0.01;
/** The reserve is for an ordinary pull on a hand that moves at this speed. */
const BRISK_MPS = 0.3;
const LONGEST_DELAY_MS = 1000;
/** A surplus goes to the partner this quickly, so that the leader's work is there when the follower is pulled. */
const SHARING_S = 0.05;
/** The force fades and returns over at least this many frames, since a sudden step would feel like a knock. */
const FADING_FRAMES = 3;
const RETURNING_FRAMES = 8;

/**
 * The leader's work reaches the follower late, so the reserve covers what an ordinary pull has on its way. It also covers
 * taking up the weight, since the tank counts the ground's support as a force that does work on the hand.
 */
export function reserveFor({ stiffnessNpm, sagM }: Feel, delayMs: number): number {
  const onItsWayJ = (stiffnessNpm * KNEE_M * BRISK_MPS * Math.min(delayMs, LONGEST_DELAY_MS)) / 1000;
  return Math.max(RESERVE_J, onItsWayJ) + stiffnessNpm * sagM ** 2;
}

/**
 * Passivity control for one hand. It counts the work that the hand does against the force, and passes some on to the
 * partner's tank. The force may do work on the hand only out of that balance, and fades as it runs out. So whatever
 * delay, loss and prediction do, the two hands together get no more energy out than they put in, plus their reserves.
 */
export class EnergyTank {
  /** The total energy that has been passed to the partner's tank. */
  givenJ = 0;
  /**
   * The part of the force that does not change during a carry, such as the weight. It does no work on a hand that comes
   * back to where it was, so it is not counted and never fades.
   */
  steady = ZERO;
  #reserveJ = RESERVE_J;
  #balanceJ = RESERVE_J;
  #point: Vec3 | undefined;
  #force = ZERO;
  #allowed = 1;
  #brake = ZERO;

  /** What may be rendered of a force, until the next frame. A hand that has let go feels nothing. */
  limited(wanted: Vec3): Vec3 {
    return length(wanted) === 0 ? ZERO : add(this.#brake, lerp(this.steady, wanted, this.#allowed));
  }

  /** Accounts for one frame, and returns the force to render with the hand at `point`. */
  render(point: Vec3, wanted: Vec3): Vec3 {
    const moved = sub(point, this.#point ?? point);
    const varying = sub(wanted, this.steady);
    // A device renders the spring between frames too, so the work is that of the mean force.
    const workJ = (force: Vec3): number => dot(lerp(this.#force, force, 0.5), moved);
    const fadingJ = Math.max(this.#reserveJ / 2, FADING_FRAMES * dot(varying, moved));
    this.#allowed = clamp(this.#balanceJ / fadingJ, 0, Math.min(1, this.#allowed + 1 / RETURNING_FRAMES));
    // A quick movement can outrun the fading. It is then braked by just enough.
    const excessJ = workJ(scale(varying, this.#allowed)) - Math.max(0, this.#balanceJ);
    this.#brake = excessJ > 0 ? scale(moved, (-2 * excessJ) / dot(moved, moved)) : ZERO;
    const force = addScaled(this.#brake, varying, this.#allowed);
    this.#balanceJ -= workJ(force);
    [this.#point, this.#force] = [point, force];
    return this.limited(wanted);
  }

  /** One frame of a carry. The reserve grows to the largest `reserveJ` that is given, and so cannot be drawn twice. */
  share(stepS: number, receivedJ: number, reserveJ: number): void {
    const grownJ = Math.max(0, reserveJ - this.#reserveJ);
    const giftJ = Math.max(0, this.#balanceJ - this.#reserveJ) * Math.min(1, stepS / SHARING_S);
    this.givenJ += giftJ;
    this.#reserveJ += grownJ;
    this.#balanceJ += receivedJ + grownJ - giftJ;
  }

  /** A touch or a carry starts afresh. */
  reset(): void {
    this.#balanceJ = this.#reserveJ = RESERVE_J;
  }
}

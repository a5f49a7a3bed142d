import { addScaled, clamp, dot, lerp, scale, sub, type Vec3, ZERO } from "../../schema/vector.ts";

/** The most that a hand can get out beyond what the two have put in: enough to lift 100 g by 1 cm. */
export const RESERVE_J = 0.01;
/** A surplus goes to the partner this quickly, so that the leader's work is there when the follower is pulled. */
const SHARING_S = 0.05;
/** With less than this to spare, the coupling between the hands softens, well before the whole force has to fade. */
const COMFORT_J = 0.025;
const SOFTENING_S = 0.3;

/**
 * Passivity control for one hand. It counts the work that the hand does against the force, and passes some on to the
 * partner's tank. The force may do work on the hand only out of that balance, and fades as it runs out. So whatever
 * delay, loss and prediction do, the two hands together get no more energy out than they put in, plus their reserves.
 */
export class EnergyTank {
  /** The total energy that has been passed to the partner's tank. */
  givenJ = 0;
  /** The share of the coupling's firmness that the balance can afford. */
  firmness = 1;
  #balanceJ = RESERVE_J;
  #point: Vec3 | undefined;
  #force = ZERO;
  #allowed = 1;
  #brake = ZERO;

  /** What may be rendered of a force, until the next frame. */
  limited(wanted: Vec3): Vec3 {
    return addScaled(this.#brake, wanted, this.#allowed);
  }

  /** Accounts for one frame, and returns the force to render with the hand at `point`. */
  render(point: Vec3, wanted: Vec3): Vec3 {
    const moved = sub(point, this.#point ?? point);
    // A device renders the spring between frames too, so the work is that of the mean force.
    const workJ = (force: Vec3): number => dot(lerp(this.#force, force, 0.5), moved);
    this.#allowed = clamp(this.#balanceJ / RESERVE_J, 0, 1);
    // A quick movement can outrun the fading. It is then braked by just enough.
    const excessJ = workJ(scale(wanted, this.#allowed)) - Math.max(0, this.#balanceJ);
    this.#brake = excessJ > 0 ? scale(moved, (-2 * excessJ) / dot(moved, moved)) : ZERO;
    const force = this.limited(wanted);
    this.#balanceJ -= workJ(force);
    [this.#point, this.#force] = [point, force];
    return force;
  }

  /** `liftedJ` is the hand's work in raising the body. It is set aside, since lowering the body will take it back. */
  share(stepS: number, receivedJ: number, liftedJ: number): void {
    const spareJ = this.#balanceJ - liftedJ;
    this.firmness += (clamp(spareJ / COMFORT_J, 0, 1) - this.firmness) * Math.min(1, stepS / SOFTENING_S);
    const giftJ = Math.max(0, spareJ - COMFORT_J - RESERVE_J) * Math.min(1, stepS / SHARING_S);
    this.givenJ += giftJ;
    this.#balanceJ += receivedJ - giftJ;
  }

  /** The hand has been clear of the body, and its next touch starts afresh. */
  reset(): void {
    this.#balanceJ = RESERVE_J;
    this.firmness = 1;
  }
}

import { dot, lerp, sub, type Vec3, ZERO } from "../../../schema/vector.ts";

/** Whatever changes more slowly than this is carrying or leaning, and not a shake. */
const STEADY_MS = 60;
/** The force is shaking the hand if it does this much work on it in each of so many spans in a row. */
const [SHAKE_J, SPAN_MS, SPANS] = [0.001, 300, 3];
const CUT = 0.6;
const RECOVERY_MS = 20_000;

/**
 * Weakens a force that keeps shaking the hand. A spring that answers the hand late, as one from across a network does,
 * feeds a swing until it is violent. One jolt, such as a balloon that bursts, does not count.
 */
export class ShakeGuard {
  /** The share of the force to keep. */
  share = 1;
  #steady: { at: Vec3; force: Vec3 } | undefined;
  #swing = ZERO;
  #workJ = 0;
  #spanMs = 0;
  #shaken = 0;

  /** The force has been cut. What that does to the hand is no sign of a shake. */
  forget(): void {
    [this.#steady, this.#swing] = [undefined, ZERO];
    this.#workJ = this.#spanMs = this.#shaken = 0;
  }

  step(stepMs: number, at: Vec3, force: Vec3): void {
    const steady = (this.#steady ??= { at, force });
    const follow = Math.min(1, stepMs / STEADY_MS);
    [steady.at, steady.force] = [lerp(steady.at, at, follow), lerp(steady.force, force, follow)];
    const swing = sub(at, steady.at);
    this.#workJ += dot(sub(force, steady.force), sub(swing, this.#swing));
    this.#swing = swing;
    this.share = Math.min(1, this.share + stepMs / RECOVERY_MS);
    if ((this.#spanMs += stepMs) < SPAN_MS) return;
    this.#shaken = this.#workJ > SHAKE_J ? this.#shaken + 1 : 0;
    if (this.#shaken >= SPANS) this.share *= CUT;
    this.#workJ = this.#spanMs = 0;
  }
}

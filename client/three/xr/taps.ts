/** Each press of a double tap, and the pause between them, lasts at most this long. */
const QUICK_MS = 400;

/** Finds two quick presses in a row. */
export class DoubleTap {
  /** How many presses and releases of the present attempt there have been. */
  #changes = 0;
  #changedMs = -Infinity;
  #down = false;

  /** It says `aimed` in the frame of the second press, `held` until that ends, and then `done`. */
  step(down: boolean, allowed: boolean, nowMs: number): "aimed" | "held" | "done" | undefined {
    const changed = down !== this.#down;
    if (!allowed || nowMs - this.#changedMs > QUICK_MS) this.#changes = 0;
    if (changed && allowed && (down || this.#changes > 0)) this.#changes++;
    if (changed) [this.#down, this.#changedMs] = [down, nowMs];
    if (this.#changes === 3) return changed ? "aimed" : "held";
    if (this.#changes < 4) return undefined;
    this.#changes = 0;
    return "done";
  }
}

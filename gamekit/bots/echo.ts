import { dot, sub, type Vec3 } from "../../schema/vector.ts";
import { FRAME_MS } from "./bot.ts";

/** Movements are compared over this many frames, and lags told apart in steps of as many. */
const SPAN = 4;
const LAGS = 24;
/** How much of its impression each new comparison replaces. It settles in about three seconds. */
const FRESH = 0.02;

/** A person's sense of how late a thing answers their hand: it matches the thing's moves with the hand's recent ones. */
export class Echo {
  lagMs = 0;
  /** The recent moves, newest first. */
  readonly #moves: Vec3[] = [];
  readonly #misfits = Array<number>(LAGS).fill(0);
  #last: { hand: Vec3; answer: Vec3 } | undefined;
  #frames = 0;

  /** One frame. `answer` is where the thing's look and feel put the hand, or undefined while it says nothing. */
  notice(hand: Vec3, answer: Vec3 | undefined): void {
    if (this.#frames++ % SPAN !== 0) return;
    const last = this.#last;
    this.#last = answer && { hand, answer };
    if (!last || !answer) return void (this.#moves.length = 0);
    if (this.#moves.unshift(sub(hand, last.hand)) <= LAGS) return;
    this.#moves.pop();
    const answered = sub(answer, last.answer);
    this.#moves.forEach((move, i) => {
      const misfit = sub(answered, move);
      this.#misfits[i]! += (dot(misfit, misfit) - this.#misfits[i]!) * FRESH;
    });
    const bestMs = this.#misfits.indexOf(Math.min(...this.#misfits)) * SPAN * FRAME_MS;
    this.lagMs += (bestMs - this.lagMs) * FRESH;
  }
}

import { History } from "../../netcode/history.ts";
import type { Session } from "./session.ts";

/** One's own input as the room's scheme lets it take effect: at once, or `session.holdMs` late. */
export class Held<T> {
  readonly #history: History<T>;

  /** `blend` gives the value between two frames, as a track's does. */
  constructor(
    readonly session: Session,
    blend: (a: T, b: T, k: number) => T,
  ) {
    this.#history = new History(blend);
  }

  /** Takes this frame's input, and returns the one to act on. */
  next(value: T): T {
    const { nowMs, holdMs } = this.session;
    this.#history.push(nowMs, value);
    return this.#history.at(nowMs - holdMs)!;
  }
}

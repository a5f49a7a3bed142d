import { callable, check } from "../../core/check.ts";
import type { Undo } from "../../core/events.ts";
import { History } from "../../netcode/history.ts";
import { checkSession } from "./misuse.ts";
import type { Session } from "./session.ts";

/** Input delay, or local lag: one's own input as the room's scheme lets it take effect: at once, or `session.holdMs` late. */
export class DelayedInput<T> {
  /** Stops listening to the session. Disposing of the session does this too. */
  readonly dispose: Undo;
  readonly #history: History<T>;

  /** `blend` gives the value between two frames, as a track's does. */
  constructor(
    readonly session: Session,
    blend: (a: T, b: T, k: number) => T,
  ) {
    checkSession("DelayedInput", session);
    check("blend for DelayedInput", callable, blend);
    this.#history = new History(blend);
    this.dispose = session.on("rewound", () => (this.#history.samples.length = 0));
  }

  /** Takes this frame's input, and returns the one to act on. */
  next(value: T): T {
    const { nowMs, holdMs } = this.session;
    this.#history.push(nowMs, value);
    return this.#history.at(nowMs - holdMs)!;
  }
}

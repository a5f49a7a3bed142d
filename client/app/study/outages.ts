import type { Session } from "../../net/session.ts";

/** The page asks for its step twice a second. */
const UNANSWERED_MS = 3000;
/** Only the socket may have failed, so nobody is left without a word for longer than this. */
const LONGEST_BLIND_MS = 30_000;

interface Step {
  seat: number;
  /** The seats whose pages the server no longer hears from. */
  offline: number[];
}

/**
 * Tells a real outage from one that a plan may have set as a condition. A plan impairs only a room's sockets, so an
 * outage is real when a page's requests for its step, which go over HTTP, fail too.
 */
export class Outages {
  #step: Step;
  #answeredMs = performance.now();
  #linkedMs = performance.now();

  constructor(step: Step) {
    this.#step = step;
  }

  /** Takes each answer that the page gets over HTTP. */
  hear(step: Step): void {
    [this.#step, this.#answeredMs] = [step, performance.now()];
  }

  /** Call it in every frame. */
  see({ silent, room }: Session): void {
    if (!silent && room.connection.isOpen) this.#linkedMs = performance.now();
  }

  /** Whether an outage of this seat, if it has one just now, may be planned. */
  readonly planned = (seat: number): boolean => {
    if (seat !== this.#step.seat) return !this.#step.offline.includes(seat);
    const nowMs = performance.now();
    return nowMs - this.#answeredMs < UNANSWERED_MS && nowMs - this.#linkedMs < LONGEST_BLIND_MS;
  };
}

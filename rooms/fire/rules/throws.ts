/** A catch that is let go sooner than this, and lands, was never really made. */
const LOST_MS = 400;

/** Counts throws and drops as Milef et al. (2021) did, from each receiver's view. */
export class ThrowCount {
  throws = 0;
  drops = 0;
  /** By seat, from 0: the drops of those who were to catch. */
  readonly seatDrops = [0, 0, 0];
  #holder = 0;
  #caughtMs = -Infinity;
  #slipped = false;

  /** `landed`: this player saw the extinguisher touch the floor since it was last held. */
  grab(seat: number, landed: boolean, atMs: number): void {
    // A thrower who picks up their own fumble has made neither a throw nor a drop.
    const received = this.#holder !== 0 && seat !== this.#holder;
    if (received && !(this.#slipped && landed)) this.throws++;
    if (landed && (received || this.#slipped)) {
      this.drops++;
      this.seatDrops[(this.#slipped ? this.#holder : seat) - 1]!++;
    }
    this.#caughtMs = received && !landed ? atMs : -Infinity;
    this.#slipped = false;
    this.#holder = seat;
  }

  release(atMs: number): void {
    this.#slipped = atMs - this.#caughtMs < LOST_MS;
  }
}

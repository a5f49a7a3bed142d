/** A catch that is let go sooner than this, and lands, was never really made. */
const LOST_MS = 400;

/** Counts throws and drops as Milef et al. (2021) did, from each receiver's view. */
export class ThrowCount {
  throws = 0;
  drops = 0;
  /** By seat, from 0: the drops of those who were to catch. */
  readonly seatDrops = [0, 0, 0];
  /** Falls that followed a gap in the thrower's or the catcher's tracking. They are neither throws nor drops. */
  trackingDrops = 0;
  #untracked = false;
  /** The seats that this throw has passed in a gap of their tracking. */
  readonly #catchGaps = new Set<number>();
  #holder = 0;
  #caughtMs = -Infinity;
  #slipped = false;

  /** `landed`: this player saw the extinguisher touch the floor since it was last held. */
  grab(seat: number, landed: boolean, atMs: number): void {
    const excused = landed && (this.#untracked || (this.#catchGaps.has(seat) && !this.#slipped));
    if (excused) this.trackingDrops++;
    // A thrower who picks up their own fumble has made neither a throw nor a drop.
    const received = this.#holder !== 0 && seat !== this.#holder;
    if (!excused && received && !(this.#slipped && landed)) this.throws++;
    if (!excused && landed && (received || this.#slipped)) {
      this.drops++;
      this.seatDrops[(this.#slipped ? this.#holder : seat) - 1]!++;
    }
    this.#caughtMs = received && !landed ? atMs : -Infinity;
    this.#slipped = this.#untracked = false;
    this.#catchGaps.clear();
    this.#holder = seat;
  }

  /** The throw has passed a hand of this seat's in a gap of its tracking. */
  catchGap(seat: number): void {
    this.#catchGaps.add(seat);
  }

  release(atMs: number, untracked = false): void {
    this.#untracked = untracked;
    this.#catchGaps.clear();
    this.#slipped = atMs - this.#caughtMs < LOST_MS;
  }
}

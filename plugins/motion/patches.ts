/** A patch is one message. With more changed bodies than this, a slow link would be silent for too long while it came. */
const CHANGES_PER_PATCH = 100;

/** Counts the changes of state that a room's clients are waiting for, and those that they have yet to be sent. */
export class Patches {
  /** Rises whenever the next patch is one that no later sample may overtake. */
  news = 0;
  /** All the changes so far, by which the room is judged to be busy. */
  changes = 0;
  #owed = 0;

  /** `broadcast` sends a patch. It is told whether any change was waiting for that. */
  constructor(readonly broadcast: (owed: boolean) => void) {}

  get owed(): boolean {
    return this.#owed > 0;
  }

  /** Whether so many changes wait that they should go now. */
  get full(): boolean {
    return this.#owed >= CHANGES_PER_PATCH;
  }

  /** Notes a change that can wait for the tick. */
  owe(): void {
    this.note();
    this.#owed++;
  }

  /** Notes a change that is about to be sent. */
  note(): void {
    this.news++;
    this.changes++;
  }

  send(): void {
    const { owed } = this;
    // Since the change, a batch of older patches may have left, and been taken for the one that has the news.
    if (owed) this.news++;
    this.#owed = 0;
    this.broadcast(owed);
  }
}

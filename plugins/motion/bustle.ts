/** In a smaller room the server's work is slight, however much happens. */
const FEWEST_PLAYERS = 8;
/**
 * A room of that size becomes busy above this many changes a second, and stays so down to half of that. Each change is a
 * write for every player, so a larger room takes fewer, down to the second figure.
 */
const CHANGES_PER_S = 20;
const FEWEST_CHANGES_PER_S = 10;
/** The rate is a mean that forgets at this pace. */
const MEMORY_MS = 2000;
/** No more changes than this count in one turn, so that laying out a level does not make a room busy. */
const MOST_IN_TURN = 6;
/** News would wait too long for turns that are further apart. */
const LONGEST_TURN_MS = 70;

/** Judges whether a room is busy: so many players do so much that telling each of everything at once costs too much. */
export class Bustle {
  busy = false;
  #changes = 0;
  #perS = 0;
  #turnedMs = 0;

  /** Call it at each turn of frames. `changes` counts the room's grabs, throws, rests and the like so far. */
  turn(nowMs: number, turnMs: number, players: number, changes: number): void {
    const kept = Math.exp(-(nowMs - this.#turnedMs) / MEMORY_MS);
    this.#perS = this.#perS * kept + (1000 * Math.min(MOST_IN_TURN, changes - this.#changes)) / MEMORY_MS;
    this.#changes = changes;
    this.#turnedMs = nowMs;
    const enough = Math.max(FEWEST_CHANGES_PER_S, (CHANGES_PER_S * FEWEST_PLAYERS) / players) / (this.busy ? 2 : 1);
    this.busy = players >= FEWEST_PLAYERS && turnMs <= LONGEST_TURN_MS && this.#perS > enough;
  }
}

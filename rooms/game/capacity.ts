import { LagroomError } from "../../core/error.ts";
import { LagroomPlugin } from "../../core/plugin.ts";

const open = new Set<Capacity>();
/** What to call for each room that found no bots, the longest waiting first. */
const waiting = new Map<Capacity, () => void>();

/** One room's share of the process. Any client can create rooms, and each bot costs as much as several rooms. */
export class Capacity extends LagroomPlugin {
  override readonly pluginName = "capacity";
  #bots = 0;
  #maxBots = 0;

  /** Counts the room in, or throws. */
  admit(maxRooms: number, maxBots: number): void {
    if (open.size >= maxRooms)
      throw new LagroomError(`This server is full: it has ${maxRooms} rooms (maxRooms). Try again later.`);
    open.add(this);
    this.#maxBots = maxBots;
  }

  hasBots(count: number): boolean {
    let playing = 0;
    for (const other of open) playing += other.#bots;
    return playing + count <= this.#maxBots;
  }

  /** Records how many bots the room has. Those that it no longer needs go to rooms that wait. */
  useBots(count: number): void {
    const freed = count < this.#bots;
    this.#bots = count;
    if (!freed) return;
    for (const [other, retry] of [...waiting]) {
      if (!other.hasBots(1)) return;
      waiting.delete(other);
      retry();
    }
  }

  /** Calls `retry` once, when some room has given up a bot. */
  awaitBots(retry: () => void): void {
    waiting.set(this, retry);
  }

  protected override disposed(): void {
    waiting.delete(this);
    this.useBots(0);
    open.delete(this);
  }
}

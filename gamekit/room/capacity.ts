import { LagroomError } from "../../core/error.ts";
import { LagroomPlugin } from "../../core/plugin.ts";

/** The room option in which `limitRequests` gives the creator's address. */
export const ADDRESS_OPTION = "lagroomAddress";
/** Of the rooms and of the bots. A load test or a classroom needs many, and the rest are kept for other visitors. */
const ADDRESS_SHARE = 0.75;

interface Use {
  rooms: number;
  bots: number;
}

const total: Use = { rooms: 0, bots: 0 };
const byAddress = new Map<unknown, Use>();
/** What to call for each room that found no bots, the longest waiting first. */
const waiting = new Map<Capacity, () => void>();

/** One room's share of the process. Any client can create rooms, and each bot costs as much as several rooms. */
export class Capacity extends LagroomPlugin {
  override readonly pluginName = "capacity";
  #address: unknown;
  /** What all the rooms from this room's address use, while this one is open. The server's own rooms have no address. */
  #own: Use | undefined;
  #bots = 0;
  #maxBots = 0;

  /** Counts the room in, or throws. `options` are those that it was created with. */
  admit(maxRooms: number, maxBots: number, options: Record<string, unknown>): void {
    const address = options[ADDRESS_OPTION] ?? this;
    const own = byAddress.get(address) ?? { rooms: 0, bots: 0 };
    if (total.rooms >= maxRooms)
      throw new LagroomError(`This server is full: it has ${maxRooms} rooms (maxRooms). Try again later.`);
    if (own.rooms >= maxRooms * ADDRESS_SHARE)
      throw new LagroomError(`Your address has ${own.rooms} rooms, which is its share of maxRooms. Close some first.`);
    byAddress.set(address, own);
    [this.#address, this.#own, this.#maxBots] = [address, own, maxBots];
    for (const use of [total, own]) use.rooms++;
  }

  hasBots(count: number): boolean {
    if (!this.#own) return false;
    return total.bots + count <= this.#maxBots && this.#own.bots < this.#maxBots * ADDRESS_SHARE;
  }

  /** Records how many bots the room has. Those that it no longer needs go to rooms that wait. */
  useBots(count: number): void {
    // A bot may still leave, or fail to join, after its room has closed.
    if (!this.#own) return;
    const added = count - this.#bots;
    this.#bots = count;
    for (const use of [total, this.#own]) use.bots += added;
    if (added >= 0) return;
    for (const [other, retry] of [...waiting]) if (other.hasBots(1) && waiting.delete(other)) retry();
  }

  /** Calls `retry` once, when some room has given up a bot. */
  awaitBots(retry: () => void): void {
    if (this.#own) waiting.set(this, retry);
  }

  protected override disposed(): void {
    if (!this.#own) return;
    waiting.delete(this);
    this.useBots(0);
    total.rooms--;
    if (--this.#own.rooms === 0) byAddress.delete(this.#address);
    this.#own = undefined;
  }
}

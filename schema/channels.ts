import type { Sample } from "./sample.ts";

const AVATAR_TRACK = 0;
/** A channel takes three places in the list. */
const [BASE, BASE_FRAME, LAST_FRAME, STRIDE] = [0, 1, 2, 3];
/** A frame's number from long before the first. */
const NEVER = -1000;

/**
 * What one end of a stream has sent of each seat's tracks. A crowd's server has one channel for each pair of players, so
 * they lie side by side in one list: an object for each would miss the processor's cache at every sample.
 */
export class Channels<T extends Sample> {
  readonly #list: (T | number | undefined)[] = [];
  /** Where each channel starts in the list. Avatars' are by seat, and the others by track and seat. */
  readonly #avatars: (number | undefined)[] = [];
  readonly #others = new Map<number, number>();

  /** The channel of a sample's seat and track. */
  of({ seat, track }: Sample): number {
    if (track === AVATAR_TRACK) return (this.#avatars[seat] ??= this.#add());
    const key = (track << 8) | seat;
    if (!this.#others.has(key)) this.#others.set(key, this.#add());
    return this.#others.get(key)!;
  }

  /** The newest sample that the other end is known to have. */
  base(channel: number): T | undefined {
    return this.#list[channel + BASE] as T | undefined;
  }

  /** Notes a sample in a frame. Returns 0 if that frame has one already, or else how many frames back the base went. */
  send(channel: number, frame: number): number {
    const list = this.#list;
    if (list[channel + LAST_FRAME] === frame) return 0;
    list[channel + LAST_FRAME] = frame;
    return frame - (list[channel + BASE_FRAME] as number);
  }

  /** The frame that carried this sample has been acknowledged. */
  confirm(sample: T, frame: number): void {
    const list = this.#list;
    const channel = this.of(sample);
    if (frame < (list[channel + BASE_FRAME] as number)) return;
    list[channel + BASE] = sample;
    list[channel + BASE_FRAME] = frame;
  }

  clear(): void {
    this.#list.length = this.#avatars.length = 0;
    this.#others.clear();
  }

  #add(): number {
    return this.#list.push(undefined, NEVER, NEVER) - STRIDE;
  }
}

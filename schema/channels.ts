import { AVATAR_TRACK, channelOf, type Sample } from "./sample.ts";

/** A channel takes three places in the list. */
const [BASE, BASE_FRAME, LAST_FRAME, CHANNEL_PLACES] = [0, 1, 2, 3];
/** A sample that awaits its acknowledgement takes four places in the ring, of which one is spare. */
const [FRAME, CHANNEL, SAMPLE, STRIDE] = [0, 1, 2, 4];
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
  /** The places in the list that have been given up. */
  readonly #free: number[] = [];
  /** The samples that have not been acknowledged, oldest first. Its length is a power of two. */
  #ring = Array<T | number | undefined>(4 * STRIDE).fill(undefined);
  #first = 0;
  #used = 0;

  /** The channel of a sample's seat and track. */
  of({ seat, track }: Sample): number {
    if (track === AVATAR_TRACK) return (this.#avatars[seat] ??= this.#add());
    const key = channelOf(seat, track);
    let channel = this.#others.get(key);
    if (channel === undefined) this.#others.set(key, (channel = this.#add()));
    return channel;
  }

  /** How many frames back the base of a sample in this frame went. It is 0 if this frame has one already. */
  back(channel: number, frame: number): number {
    return this.#list[channel + LAST_FRAME] === frame ? 0 : frame - (this.#list[channel + BASE_FRAME] as number);
  }

  /** The newest sample that the other end is known to have. */
  base(channel: number): T | undefined {
    return this.#list[channel + BASE] as T | undefined;
  }

  send(channel: number, sample: T, frame: number): void {
    this.#list[channel + LAST_FRAME] = frame;
    if (this.#used === this.#ring.length) this.#grow();
    const ring = this.#ring;
    const at = (this.#first + this.#used) & (ring.length - 1);
    this.#used += STRIDE;
    ring[at + FRAME] = frame;
    ring[at + CHANNEL] = channel;
    ring[at + SAMPLE] = sample;
  }

  /** The frames from `from` to `to` have arrived, so their samples become bases. Those before them are given up. */
  confirm(from: number, to: number): void {
    const [list, ring] = [this.#list, this.#ring];
    for (; this.#used > 0; this.#used -= STRIDE) {
      const at = this.#first;
      const frame = ring[at + FRAME] as number;
      if (frame > to) return;
      if (frame >= from) {
        const channel = ring[at + CHANNEL] as number;
        list[channel + BASE] = ring[at + SAMPLE];
        list[channel + BASE_FRAME] = frame;
      }
      ring[at + SAMPLE] = undefined;
      this.#first = (at + STRIDE) & (ring.length - 1);
    }
  }

  /**
   * Gives up the channels, other than avatars', that have been silent since before `frame`, of which nothing may still
   * await an acknowledgement. Otherwise a room would come to keep one for every body that each player ever touched.
   */
  prune(frame: number): void {
    const list = this.#list;
    this.#others.forEach((channel, key, others) => {
      if ((list[channel + LAST_FRAME] as number) >= frame) return;
      list[channel + BASE] = undefined;
      others.delete(key);
      this.#free.push(channel);
    });
  }

  clear(): void {
    this.#list.length = this.#avatars.length = this.#free.length = this.#used = 0;
    this.#others.clear();
    this.#ring.fill(undefined);
  }

  #add(): number {
    return this.#free.pop() ?? this.#list.push(undefined, NEVER, NEVER) - CHANNEL_PLACES;
  }

  #grow(): void {
    const ring = this.#ring;
    this.#ring = [...ring.slice(this.#first), ...ring.slice(0, this.#first), ...ring.map(() => undefined)];
    this.#first = 0;
  }
}

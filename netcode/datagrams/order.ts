import { ahead, type Copy, type Loose } from "../../schema/packet.ts";

/** How far ahead a copy is kept, and how many loose messages may wait. The socket brings whatever is turned away. */
export const WINDOW = 64;

/** Puts what comes by both paths back in the order in which it was sent, and delivers each message at most once. */
export class Order {
  /** How many numbered messages have been delivered. */
  read = 0;
  #fromSocket = 0;
  #serial = 0;
  readonly #early = new Map<number, Uint8Array>();
  readonly #held: Loose[] = [];

  /** `deliver` may keep a message for only as long as the caller of these methods allows. */
  constructor(readonly deliver: (message: Uint8Array) => void) {}

  /** The socket loses nothing, so its messages are numbered by counting them. */
  numbered(message: Uint8Array): void {
    if (this.#fromSocket++ === this.read) this.#advance(message);
  }

  /** An empty message must come by the socket. */
  copy({ number, message }: Copy): void {
    if (message.length === 0) return;
    if (number === this.read) this.#advance(message);
    else if (number > this.read && number < this.read + WINDOW) this.#early.set(number, new Uint8Array(message));
  }

  loose(loose: Loose): void {
    if (ahead(loose.serial, this.#serial) <= 0) return;
    this.#serial = loose.serial;
    if (ahead(loose.after, this.read) <= 0) return this.deliver(loose.message);
    if (this.#held.push({ ...loose, message: new Uint8Array(loose.message) }) > WINDOW) this.#held.shift();
  }

  #advance(next: Uint8Array): void {
    const held = this.#held;
    for (let message: Uint8Array | undefined = next; message; message = this.#early.get(this.read)) {
      this.#early.delete(this.read++);
      if (message.length > 0) this.deliver(message);
      while (held.length > 0 && ahead(held[0]!.after, this.read) <= 0) this.deliver(held.shift()!.message);
    }
  }
}

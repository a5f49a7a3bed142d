import type { Client } from "@colyseus/core";
import { BYTES_CODE } from "../../core/channel.ts";
import { MESSAGE } from "../../schema/messages.ts";

export type Read = (client: Client, bytes: Uint8Array, cameMs: number) => void;

/** The messages that may wait here, and those that only carry others. */
const KEEP_WAITING = new Set<number | undefined>([
  ...[MESSAGE.samples, MESSAGE.acts],
  ...[MESSAGE.numbered, MESSAGE.packet, MESSAGE.datagram],
]);

/**
 * In a busy room, the frames and reports that wait for the tick, before which nobody would be sent them anyway. Read
 * together, they find the server's code in the processor's caches. Any other message has them read first, so the room
 * sees everything in the order in which it came.
 */
export class Inbox {
  readonly #held: { read: Read; client: Client; bytes: Uint8Array; cameMs: number }[] = [];
  #next = 0;
  readonly #watched = new WeakSet<object>();

  /** `cameMs` is the room time at which the message came. */
  hold(read: Read, client: Client, bytes: Uint8Array, cameMs: number): void {
    this.#held.push({ read, client, bytes, cameMs });
    if (this.#watched.has(client.ref)) return;
    this.#watched.add(client.ref);
    client.ref.prependListener("message", this.#beforeMessage);
  }

  /** Reads all that waits. The room's own code runs meanwhile, and may bring about another call. */
  drain(): void {
    const held = this.#held;
    if (held.length === 0) return;
    for (let message; (message = held[this.#next++]);) message.read(message.client, message.bytes, message.cameMs);
    held.length = this.#next = 0;
  }

  readonly #beforeMessage = (frame: Uint8Array): void => {
    if (frame[0] !== BYTES_CODE || !KEEP_WAITING.has(frame[1])) this.drain();
  };
}

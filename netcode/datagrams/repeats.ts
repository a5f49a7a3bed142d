import { ahead, type Copy, COPY_HEADER_BYTES, ROOM_BYTES } from "../../schema/packet.ts";
import { WINDOW } from "./order.ts";

/** The wait before a copy is repeated, on a link that loses datagrams and on one that does not. It doubles each time. */
const LOSSY_WAIT_MS = 20;
const CLEAN_WAIT_MS = 150;
const LONGEST_WAIT_MS = 600;

interface Unconfirmed extends Copy {
  /** It is `Infinity` until this message, or one after it, is urgent. An empty message is never due. */
  dueMs: number;
  tries: number;
  sentMs: number;
  urgent: boolean;
}

/** The numbered messages that the other end has not confirmed, and when each is next copied to a datagram. */
export class Repeats {
  /** How many messages must be read before any loose one that is sent now. */
  barrier = 0;
  /** About how long an urgent message takes to be confirmed, or 0 until one has been. */
  confirmMs = 0;
  #sent = 0;
  readonly #waiting: Unconfirmed[] = [];

  get nextMs(): number {
    let nextMs = Infinity;
    for (const { dueMs } of this.#waiting) nextMs = Math.min(nextMs, dueMs);
    return nextMs;
  }

  /** An urgent message cannot be read without those before it, so they are copied with it. It keeps `message`. */
  add(message: Uint8Array, urgent: boolean, nowMs: number): void {
    const waiting = this.#waiting;
    const number = this.#sent++;
    if (COPY_HEADER_BYTES + message.length <= ROOM_BYTES)
      waiting.push({ number, message, dueMs: Infinity, tries: 0, sentMs: nowMs, urgent });
    if (waiting.length > WINDOW) waiting.shift();
    if (!urgent) return;
    this.barrier = this.#sent;
    for (const entry of waiting) if (entry.dueMs === Infinity && entry.message.length > 0) entry.dueMs = nowMs;
  }

  /** `read` is the low 16 bits of how many the other end has read. */
  confirm(read: number, nowMs: number): void {
    const waiting = this.#waiting;
    // The barrier travels in 16 bits too, so one that was left far behind would seem to lie ahead.
    this.barrier = Math.max(this.barrier, this.#sent - ((this.#sent - read) & 0xffff));
    while (waiting.length > 0 && ahead(read, waiting[0]!.number) > 0) {
      const { urgent, sentMs } = waiting.shift()!;
      const longerMs = nowMs - sentMs - this.confirmMs;
      // One quick answer shows that the link is quick, but a slow one may have met a stall.
      if (urgent) this.confirmMs += this.confirmMs === 0 || longerMs < 0 ? longerMs : longerMs / 4;
    }
  }

  /** The copies that are due, as far as they fit in `bytes`. Each is then due again later. */
  take(bytes: number, lossy: boolean, nowMs: number): Copy[] {
    const copies: Copy[] = [];
    for (const entry of this.#waiting) {
      if (entry.dueMs > nowMs) continue;
      if ((bytes -= COPY_HEADER_BYTES + entry.message.length) < 0) break;
      const waitMs = Math.min(LONGEST_WAIT_MS, (lossy ? LOSSY_WAIT_MS : CLEAN_WAIT_MS) * 2 ** entry.tries++);
      entry.dueMs = nowMs + (lossy ? waitMs : Math.max(waitMs, this.confirmMs));
      copies.push(entry);
    }
    return copies;
  }
}

import { BYTES_CODE } from "../../core/channel.ts";
import { type Cancel, scheduler } from "../../core/scheduler.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { type Copy, type Loose, readPacket, ROOM_BYTES, writePacket } from "../../schema/packet.ts";
import { Health, type NetworkPath } from "./health.ts";
import { Order } from "./order.ts";
import { Repeats } from "./repeats.ts";

/** An end that is sent datagrams answers this often, even with nothing to say, so that the other can trust the channel. */
const ANSWER_MS = 120;
const PROBE_MS = 250;
/** Everything that is sent more than once shares this allowance, which keeps a client well within the server's limit. */
const SPARE_BYTES_PER_S = 8000;
const MOST_SPARE_BYTES = 6000;
/** About what IP, UDP, DTLS and SCTP add. A datagram of nothing but copies pays it, so small messages make no flood. */
const WRAPPING_BYTES = 100;
/** A link that takes longer than this to confirm may be full, so its allowance shrinks by the square of the excess. */
const PROMPT_MS = 500;
/** A copy that the allowance has held back is looked at again after this long. */
const RETRY_MS = 50;
const NO_COPIES: Copy[] = [];

/** What a `Courier` stands on. All three take whole Colyseus messages. */
export interface Ends {
  /** It may keep the bytes. */
  toSocket(message: Uint8Array): void;
  /** It must copy the bytes. */
  toChannel(datagram: Uint8Array): void;
  deliver(message: Uint8Array): void;
}

/** Whether a Colyseus message is a frame of samples, a ping or a pong. A frame of no bytes must not be lost. */
export const isLoose = (message: Uint8Array): boolean =>
  message[0] === BYTES_CODE && (message[1] === MESSAGE.samples || message[1] === MESSAGE.clock) && message.length > 2;

/**
 * One end of a connection that has a socket and a datagram channel. Loose messages take the channel while it works.
 * All others take the socket, and the urgent ones are copied to the channel until they are confirmed. The other end
 * reads what the socket alone would have given it, less the loose messages that were lost.
 */
export class Courier {
  readonly #ends: Ends;
  readonly #health = new Health();
  readonly #repeats = new Repeats();
  readonly #order: Order;
  /** Until a datagram has come, messages are sent as if there were no channel. */
  #begun = false;
  #serial = 0;
  #count = 0;
  #sentMs = -Infinity;
  /** The time by which the allowance will have earned all that has been spent of it. */
  #paidMs = -Infinity;
  #armedMs = Infinity;
  #cancel: Cancel | undefined;

  constructor(ends: Ends) {
    this.#ends = ends;
    this.#order = new Order((message) => ends.deliver(message));
  }

  get path(): NetworkPath {
    return this.#health.path(performance.now());
  }

  /** Whether messages are to be given to `send` and `sendLoose`. Until then, call `probe` in their place. */
  get begun(): boolean {
    return this.#begun;
  }

  /** Sends an empty datagram, unless one has just gone, to find out whether the channel works. */
  probe(): void {
    const nowMs = performance.now();
    if (nowMs - this.#sentMs >= PROBE_MS) this.#datagram(NO_COPIES, undefined, nowMs);
  }

  /** No loose message that is sent after an `urgent` one is read before it. */
  send(message: Uint8Array, urgent: boolean): void {
    const numbered = new Uint8Array(2 + message.length);
    numbered[0] = BYTES_CODE;
    numbered[1] = MESSAGE.numbered;
    numbered.set(message, 2);
    this.#repeats.add(numbered.subarray(2), urgent, performance.now());
    this.#ends.toSocket(numbered);
    if (urgent) this.#arm(this.#repeats.nextMs);
  }

  sendLoose(message: Uint8Array): void {
    if (message.length > ROOM_BYTES) return this.send(message, false);
    const nowMs = performance.now();
    const health = this.#health;
    const loose = { serial: ++this.#serial, after: this.#repeats.barrier, message };
    const inDoubt = health.inDoubt(nowMs);
    if (inDoubt) {
      this.#ends.toSocket(this.#write(MESSAGE.packet, NO_COPIES, loose, nowMs).slice());
      if (health.path(nowMs) === "websocket" || !this.#affordsTwice(message, nowMs)) return this.probe();
    }
    this.#datagram(this.#copies(ROOM_BYTES - message.length, nowMs), loose, nowMs);
    if (!inDoubt && health.losesOurs && this.#affordsTwice(message, nowMs)) this.#datagram(NO_COPIES, loose, nowMs);
  }

  /** Takes the payload of a `numbered`, `packet` or `datagram` message. Throws `MalformedError`, which costs no other. */
  receive(type: number, payload: Uint8Array): void {
    if (type === MESSAGE.numbered) return this.#order.numbered(payload);
    const packet = readPacket(payload);
    const { copies, loose } = packet;
    const nowMs = performance.now();
    this.#repeats.confirm(packet.read, nowMs);
    if (type === MESSAGE.datagram) this.#health.hear(packet, nowMs);
    if (type === MESSAGE.datagram && !this.#begun) {
      this.#begun = true;
      // An empty message is never copied, so nothing overtakes what the socket was given before it.
      this.send(new Uint8Array(), true);
    }
    for (const copy of copies) this.#order.copy(copy);
    if (loose) this.#order.loose(loose);
    const asks = type === MESSAGE.datagram && (loose || copies.length > 0 || this.#health.missed);
    if (asks && nowMs - this.#sentMs >= ANSWER_MS) this.#datagram(NO_COPIES, undefined, nowMs);
  }

  /** Leaves no timer behind. */
  stop(): void {
    this.#cancel?.();
    this.#armedMs = -Infinity;
  }

  #write(type: number, copies: Copy[], loose: Loose | undefined, nowMs: number): Uint8Array {
    const health = this.#health;
    const [quietMs, lossy] = [health.quietMs(nowMs), health.lossy(nowMs)];
    return writePacket(type, { count: this.#count, quietMs, lossy, read: this.#order.read, copies, loose });
  }

  #datagram(copies: Copy[], loose: Loose | undefined, nowMs: number): void {
    this.#count++;
    this.#sentMs = nowMs;
    this.#ends.toChannel(this.#write(MESSAGE.datagram, copies, loose, nowMs));
  }

  /** The share of the full allowance that this link gets. */
  get #share(): number {
    return Math.min(1, PROMPT_MS / this.#repeats.confirmMs) ** 2;
  }

  #spareBytes(nowMs: number): number {
    return this.#share * (MOST_SPARE_BYTES - (Math.max(0, this.#paidMs - nowMs) * SPARE_BYTES_PER_S) / 1000);
  }

  #spend(bytes: number, nowMs: number): void {
    this.#paidMs = Math.max(this.#paidMs, nowMs) + (1000 * bytes) / (this.#share * SPARE_BYTES_PER_S);
  }

  /** Pays for sending a loose message a second time, if that leaves half of the allowance for copies. */
  #affordsTwice(message: Uint8Array, nowMs: number): boolean {
    const affords = this.#spareBytes(nowMs) - message.length > (this.#share * MOST_SPARE_BYTES) / 2;
    if (affords) this.#spend(message.length, nowMs);
    return affords;
  }

  #copies(roomBytes: number, nowMs: number): Copy[] {
    const copies = this.#repeats.take(Math.min(roomBytes, this.#spareBytes(nowMs)), this.#health.losesOurs, nowMs);
    for (const { message } of copies) this.#spend(message.length, nowMs);
    return copies;
  }

  #arm(atMs: number): void {
    if (atMs >= this.#armedMs) return;
    this.#cancel?.();
    this.#armedMs = atMs;
    this.#cancel = scheduler.at(atMs, this.#repeat);
  }

  /** While the channel is down the timer rests, and the next urgent message starts it again. */
  readonly #repeat = (): void => {
    const nowMs = performance.now();
    this.#armedMs = Infinity;
    if (this.#health.path(nowMs) === "websocket") return;
    for (let copies; (copies = this.#copies(ROOM_BYTES, nowMs)).length > 0;) {
      this.#spend(WRAPPING_BYTES, nowMs);
      this.#datagram(copies, undefined, nowMs);
    }
    const { nextMs } = this.#repeats;
    this.#arm(nextMs > nowMs ? nextMs : nowMs + RETRY_MS);
  };
}

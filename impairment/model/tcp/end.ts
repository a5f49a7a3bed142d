import type { Frame, Pass } from "../frame.ts";
import type { IsLost } from "../loss.ts";
import { type Piece, Sender } from "./sender.ts";

/** An end that answers within this long is in conversation, and holds an acknowledgement as long for its next answer. */
const ACKNOWLEDGE_MS = 40;

/** One direction of the link beneath a connection. */
export interface Way {
  isLost: IsLost;
  delayMs: number;
  /** Takes each frame, in order, as the packet leaves that lets the other end read it. */
  pass: Pass;
}

interface Packet {
  arrivesMs: number;
  /** It is 0 for a bare acknowledgement. */
  number: number;
  /** The newest packet that its sender had had from the other end. */
  acknowledges: number;
  /** Whether it is new, and nothing before it is missing. Any other is acknowledged at once. */
  inOrder: boolean;
}

/**
 * One end of a TCP connection, with the packets that are on their way from it. Acknowledgements are lost as any packet
 * is, and each packet of data carries one, so traffic one way shortens the stalls of the other.
 */
export class End {
  readonly #way: Way;
  readonly #sender: Sender;
  readonly #travelling: Packet[] = [];
  /** The frames that the other end cannot read yet. */
  readonly #waiting: Piece[] = [];
  #other: End = this;
  #written = 0;
  /** The number of the newest packet of data that has come, and when it came. */
  #heard = 0;
  #heardMs = -Infinity;
  #conversing = false;
  #acknowledgeAtMs = Infinity;

  private constructor(way: Way, roundTripMs: number) {
    this.#way = way;
    this.#sender = new Sender(roundTripMs, this.#transmit);
  }

  /** The two ends of a new connection, of which the first sends by `there` and the second by `back`. */
  static pair(there: Way, back: Way): [End, End] {
    const roundTripMs = there.delayMs + back.delayMs;
    const [near, far] = [new End(there, roundTripMs), new End(back, roundTripMs)];
    [near.#other, far.#other] = [far, near];
    return [near, far];
  }

  /** When `wake` must be called. */
  get nextMs(): number {
    return Math.min(this.#travelling[0]?.arrivesMs ?? Infinity, this.#acknowledgeAtMs, this.#sender.nextMs);
  }

  get oldest(): Frame | undefined {
    return this.#waiting[0]?.frame;
  }

  send(frame: Frame, nowMs: number): void {
    const piece = { frame, index: this.#written++, bytes: frame.bytes, packet: Infinity };
    this.#waiting.push(piece);
    this.#sender.write(piece, nowMs);
    if (this.#waiting.length > 0) frame.held = true;
  }

  wake(): void {
    const { nextMs } = this;
    if (this.#travelling[0]?.arrivesMs === nextMs) return this.#other.#receive(this.#travelling.shift()!);
    if (this.#acknowledgeAtMs > nextMs) return this.#sender.wake(nextMs);
    // An acknowledgement that has waited in vain ends the conversation.
    if (nextMs > this.#heardMs) this.#conversing = false;
    this.#transmit(0, [], nextMs, false);
  }

  /** Gives up the frames that wait. */
  discard(): Frame[] {
    return this.#waiting.splice(0).map(({ frame }) => frame);
  }

  #receive({ arrivesMs, number, acknowledges, inOrder }: Packet): void {
    if (number > 0) {
      const waits = inOrder && this.#conversing && this.#acknowledgeAtMs === Infinity;
      this.#heard = number;
      this.#heardMs = arrivesMs;
      this.#acknowledgeAtMs = arrivesMs + (waits ? ACKNOWLEDGE_MS : 0);
    }
    this.#sender.acknowledge(acknowledges, arrivesMs);
  }

  readonly #transmit = (number: number, pieces: Piece[], nowMs: number, repeated: boolean): void => {
    const { isLost, delayMs, pass } = this.#way;
    const waiting = this.#waiting;
    const lost = isLost(nowMs);
    this.#acknowledgeAtMs = Infinity;
    if (number > 0 && nowMs - this.#heardMs < ACKNOWLEDGE_MS) this.#conversing = true;
    if (!repeated) for (const { frame } of pieces) frame.lost = lost;
    if (lost) return;
    const inOrder = !repeated && pieces[0] === waiting[0];
    this.#travelling.push({ arrivesMs: nowMs + delayMs, number, acknowledges: this.#heard, inOrder });
    for (const piece of pieces) piece.packet = Math.min(piece.packet, number);
    while (waiting.length > 0 && waiting[0]!.packet < Infinity) pass(waiting.shift()!.frame, nowMs);
  };
}

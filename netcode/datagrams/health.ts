import type { Packet } from "../../schema/packet.ts";

/** Which way a connection's motion travels. */
export type NetworkPath = "datagrams" | "websocket";

/** After this long without a datagram, at either end, loose messages go by the socket as well. */
const DOUBT_MS = 220;
/** After this long the channel counts as down. An idle connection has a ping each second. */
const DOWN_MS = 2200;
/** Two losses within this long make a link lossy, until it has had none for as long. */
const LOSSY_MS = 10_000;

/** What one end knows of whether datagrams get through, each way. */
export class Health {
  /** Whether the other end says that it misses datagrams. */
  losesOurs = false;
  #heardMs = -Infinity;
  /** How long the other end had heard nothing, when it last got through. */
  #theirQuietMs = Infinity;
  #count = 0;
  #lostMs = -Infinity;
  #lossyUntilMs = -Infinity;

  hear({ count, quietMs, lossy }: Packet, nowMs: number): void {
    const step = ((count - this.#count) << 24) >> 24;
    const resumed = this.quietMs(nowMs) > DOWN_MS;
    if (step > 1 && !resumed) {
      if (nowMs - this.#lostMs < LOSSY_MS) this.#lossyUntilMs = nowMs + LOSSY_MS;
      this.#lostMs = nowMs;
    }
    if (step > 0 || resumed) this.#count = count;
    this.#heardMs = nowMs;
    this.#theirQuietMs = quietMs;
    this.losesOurs = lossy;
  }

  /** How long this end has heard no datagram. */
  quietMs(nowMs: number): number {
    return nowMs - this.#heardMs;
  }

  /** Whether this end has lately missed datagrams. */
  lossy(nowMs: number): boolean {
    return nowMs < this.#lossyUntilMs;
  }

  /** Whether the other end is waiting to hear a datagram. */
  get missed(): boolean {
    return this.#theirQuietMs >= DOUBT_MS;
  }

  inDoubt(nowMs: number): boolean {
    return this.missed || this.quietMs(nowMs) >= DOUBT_MS;
  }

  path(nowMs: number): NetworkPath {
    return Math.max(this.quietMs(nowMs), this.#theirQuietMs) < DOWN_MS ? "datagrams" : "websocket";
  }
}

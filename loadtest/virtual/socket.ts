import { EventEmitter } from "node:events";
import { CloseCode } from "@colyseus/core";
import type { Channel, ChannelSocket, Receive } from "../../core/channel.ts";
import { scheduler } from "../../core/scheduler.ts";

const OPEN = 1;
const CLOSING = 2;
const CLOSED = 3;
const NO_STATUS = 1005;

/** One end of an in-memory connection, with as much of a `ws` socket as Colyseus uses. */
export class MemorySocket extends EventEmitter implements ChannelSocket {
  readyState: number = OPEN;
  readonly bufferedAmount = 0;
  /** This end's datagrams are dropped, as by a firewall. */
  blocksDatagrams = false;
  #peer: MemorySocket = this;
  #receive: Receive | undefined;

  static pair(): [MemorySocket, MemorySocket] {
    const [a, b] = [new MemorySocket(), new MemorySocket()];
    a.#peer = b;
    b.#peer = a;
    return [a, b];
  }

  send(data: Uint8Array, _options?: unknown, sent?: (error?: Error) => void): void {
    if (this.readyState === OPEN) {
      const copy = Buffer.from(data);
      const peer = this.#peer;
      scheduler.at(performance.now(), () => {
        if (peer.readyState !== CLOSED) peer.emit("message", copy, true);
      });
    }
    if (sent) queueMicrotask(sent);
  }

  openChannel(receive: Receive): Channel {
    const peer = this.#peer;
    this.#receive = receive;
    return {
      send: (datagram) => {
        if (this.blocksDatagrams || this.#receive !== receive) return;
        const copy = Buffer.from(datagram);
        scheduler.at(performance.now(), () => peer.#receive?.(copy));
      },
      close: () => void (this.#receive === receive && (this.#receive = undefined)),
    };
  }

  close(code: number = NO_STATUS, reason = ""): void {
    if (this.readyState !== OPEN) return;
    this.readyState = CLOSING;
    scheduler.at(performance.now(), () => {
      for (const end of [this.#peer, this]) {
        if (end.readyState === CLOSED) continue;
        end.readyState = CLOSED;
        end.emit("close", code, Buffer.from(reason));
      }
    });
  }

  /** Ends the connection as a failed network does, with no closing handshake. */
  terminate(): void {
    this.close(CloseCode.ABNORMAL_CLOSURE);
  }
}

import { type Client, Protocol } from "@colyseus/core";
import type { Pipe } from "../model/pipe.ts";
import type { Receiver } from "../parcel.ts";
import { Shadow } from "../../core/colyseus/shadow.ts";
import type { Wire } from "../wire.ts";

type Raw = Client["raw"];
type Options = Parameters<Raw>[1];
type Sent = Parameters<Raw>[2];

const HALF_SEQUENCE = 0x8000;

/** Sends what the room writes to one client down a wire. */
export class Outlet extends Shadow<Client, "raw" | "rawUnreliable"> implements Receiver {
  /** The connection has lost its frames, and takes no more. */
  cut = false;
  readonly #wire: Wire;
  readonly #pipe: Pipe;
  /** A reconnect points the old client at the new socket. */
  readonly #socket: Client["ref"];
  readonly #datagram: boolean;
  readonly #onPass: () => void;
  /** The sequence number of the last emulated datagram. */
  #sequence = 0;

  /** `onPass` is called for each frame that the wire leaves alone. */
  constructor(client: Client, name: "raw" | "rawUnreliable", wire: Wire, onPass: () => void) {
    super(client, name);
    this.#wire = wire;
    this.#pipe = wire.down;
    this.#socket = client.ref;
    this.#datagram = name === "rawUnreliable";
    this.#onPass = onPass;
  }

  open(): void {
    this.cover(this.#send.bind(this));
  }

  deliver(data: Uint8Array, options?: Options, sent?: Sent): void {
    if (this.target.ref === this.#socket) this.original.call(this.target, data, options, sent);
  }

  /** Sends an unreliable patch over a socket that has no datagrams. */
  emulateDatagram(data: Uint8Array): void {
    if (this.cut || !this.active) return;
    // The room's own count would look stale to a client that joins after 32,767 patches.
    const copy = Buffer.from(data);
    copy.writeUInt16LE((this.#sequence = (this.#sequence + 1) & 0xffff), 1);
    if (this.#wire.passes(this.#pipe, copy.length)) this.deliver(copy);
    else this.#wire.send(this.#pipe, copy, this, true);
  }

  #send(data: Uint8Array, options: Options, sent: Sent): void {
    if (!this.active) return this.original.call(this.target, data, options, sent);
    if (this.cut) return sent?.(new Error("The connection has been cut."));
    // The SDK counts datagrams from 0 again after a full state.
    if (this.#sequence >= HALF_SEQUENCE && data[0] === Protocol.ROOM_STATE) this.#sequence = 0;
    if (this.#wire.passes(this.#pipe, data.length)) {
      this.#onPass();
      return this.original.call(this.target, data, options, sent);
    }
    this.#wire.send(this.#pipe, data, sent ? this.#reporting(options, sent) : this, this.#datagram);
  }

  #reporting(options: Options, sent: Sent): Receiver {
    return { deliver: (data) => this.deliver(data, options, sent) };
  }
}

import type { EventEmitter } from "node:events";
import { type Client, Protocol, type Room } from "@colyseus/core";
import { isDatagram } from "../../core/channel.ts";
import { pinMessageCount, unpinMessageCount } from "../../core/colyseus/message-count.ts";
import type { Pipe } from "../model/pipe.ts";
import type { Receiver } from "../parcel.ts";
import { Shadow } from "../../core/colyseus/shadow.ts";
import type { Wire } from "../wire.ts";

export type Socket = EventEmitter & { terminate?(): void };

interface Listener {
  /** Called for each frame that passes straight through, unimpaired. */
  onPass(): void;
  /** The socket's close event, which the room has yet to hear. */
  onClose(args: unknown[]): void;
}

/** The low bits of a frame's first byte. The rest are modifiers. */
const CODE_MASK = 0x1f;

/** Sends what one client's socket receives up a wire. */
export class Inlet extends Shadow<Socket, "emit"> implements Receiver {
  /** The connection has lost its frames, and takes no more. */
  cut = false;
  /** Called after each frame that the room is given. */
  onDelivery: (() => void) | undefined;
  readonly #wire: Wire;
  readonly #pipe: Pipe;
  /** Whether the room had a `maxMessagesPerSecond` when it was last given a frame: it is slow to read at other times. */
  #limited = true;
  readonly #room: Room;
  readonly #client: Client;
  readonly #listener: Listener;
  #window = { endMs: 0, frames: 0 };

  constructor(room: Room, client: Client, wire: Wire, listener: Listener) {
    super(client.ref, "emit");
    this.#wire = wire;
    this.#pipe = wire.up;
    this.#room = room;
    this.#client = client;
    this.#listener = listener;
  }

  open(): void {
    this.#limited = true;
    this.cover(this.#emit.bind(this));
  }

  /** The room counts the client's frames itself again, unless it is about to throw it out. */
  override lift(): void {
    super.lift();
    unpinMessageCount(this.#client);
  }

  deliver(data: Uint8Array): void {
    this.#limited = this.#room.maxMessagesPerSecond !== Infinity;
    this.original.call(this.target, "message", data, true);
    this.onDelivery?.();
  }

  #emit(event: string | symbol, ...args: unknown[]): boolean {
    if (this.active && event === "message") this.#receive(args[0] as Uint8Array | ArrayBuffer);
    else if (this.active && event === "close") this.#listener.onClose(args);
    else return this.original.call(this.target, event, ...args);
    return true;
  }

  #receive(message: Uint8Array | ArrayBuffer): void {
    if (this.cut) return;
    const data = message instanceof Uint8Array ? message : Buffer.from(message);
    if (this.#limited && this.#floods()) return this.deliver(data);
    if (this.#wire.passes(this.#pipe, data.length)) {
      this.#listener.onPass();
      return this.deliver(data);
    }
    const input = ((data[0] ?? 0) & CODE_MASK) === Protocol.ROOM_INPUT_UNRELIABLE && !!this.#client.rawUnreliable;
    this.#wire.send(this.#pipe, data, this, input || isDatagram(data));
  }

  /**
   * Applies `maxMessagesPerSecond` to frames as the client sent them, since a released burst is not its fault. The
   * room's own count is pinned below or above the limit, so that the room still does the throwing out.
   */
  #floods(): boolean {
    const { maxMessagesPerSecond, clock } = this.#room;
    if (maxMessagesPerSecond === Infinity) return false;
    if (clock.currentTime >= this.#window.endMs) this.#window = { endMs: clock.currentTime + 1000, frames: -1 };
    const floods = ++this.#window.frames > maxMessagesPerSecond;
    pinMessageCount(this.#client, floods);
    return floods;
  }
}

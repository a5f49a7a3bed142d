import type { EventEmitter } from "node:events";
import { type Client, type ClientPrivate, ClientState, CloseCode, logger, Protocol, type Room } from "@colyseus/core";
import type { Cut } from "./model/network.ts";
import { type Restore, shadow } from "./shadow.ts";
import type { Wire } from "./wire.ts";

type Socket = EventEmitter & { terminate?(): void };
type Raw = Client["raw"];

/** The low bits of a frame's first byte. The rest are modifiers. */
const CODE_MASK = 0x1f;
const HALF_SEQUENCE = 0x8000;

/** Sends one connection's traffic through a wire, on the server's end. It removes itself when the socket has closed. */
export class Tap {
  onEnd: (() => void) | undefined;
  readonly #room: Room;
  readonly #client: Client & ClientPrivate;
  /** A reconnect points the old client at the new socket. */
  readonly #socket: Socket;
  readonly #wire: Wire;
  readonly #restores: Restore[] = [];
  readonly #emit: Socket["emit"];
  readonly #leave: Client["leave"];
  /** `cut` has lost its frames and waits for the socket to close. */
  #state: "open" | "cut" | "ended" = "open";
  #cutOnceJoined = false;
  #leaving = false;
  /** The socket's close event, which the room has yet to hear. */
  #closeArgs: unknown[] | undefined;
  #sequence = 0;
  #window = { endMs: 0, frames: 0 };

  constructor(room: Room, client: Client, wire: Wire, emulateDatagrams: boolean) {
    this.#room = room;
    this.#client = client as Client & ClientPrivate;
    this.#socket = client.ref;
    this.#wire = wire;
    wire.onCut = (cut) => this.#cut(cut);

    const raw = this.#tapDown("raw");
    if (client.rawUnreliable) this.#tapDown("rawUnreliable");
    else if (emulateDatagrams) this.#emulateDatagrams(raw);
    this.#leave = this.#shadow(client, "leave", (code, reason) => {
      // The process is about to end, and a close that waited its turn would never be sent.
      if (code === CloseCode.SERVER_SHUTDOWN) return this.#leave(code, reason);
      if (this.#state !== "open" || this.#leaving) return;
      this.#leaving = true;
      wire.sendClose(wire.down, () => this.#leave(code, reason));
    });
    this.#emit = this.#shadow(this.#socket, "emit", (event, ...args: unknown[]) => {
      if (event === "message") this.#receive(args[0] as Uint8Array | ArrayBuffer);
      else if (event === "close") this.#receiveClose(args);
      else return this.#emit(event, ...args);
      return true;
    });
  }

  get ended(): boolean {
    return this.#state === "ended";
  }

  /** Discards what is on its way, and gives the client and its socket their own methods back. */
  end(): void {
    if (this.ended) return;
    this.#state = "ended";
    for (const restore of this.#restores) restore();
    this.#wire.onCut = undefined;
    this.#wire.discard();
    if (this.#closeArgs) this.#emit("close", ...this.#closeArgs);
    else if (this.#leaving) this.#socket.terminate?.();
    this.onEnd?.();
  }

  #shadow<T extends object, K extends keyof T>(target: T, name: K, replacement: T[K]): NonNullable<T[K]> {
    const { original, restore } = shadow(target, name, replacement);
    this.#restores.push(restore);
    return original;
  }

  #tapDown(name: "raw" | "rawUnreliable"): Raw {
    const wire = this.#wire;
    const original: Raw = this.#shadow(this.#client, name, (data, options, sent) => {
      // The SDK counts datagrams from 0 again after a full state.
      if (data[0] === Protocol.ROOM_STATE && this.#sequence >= HALF_SEQUENCE) this.#sequence = 0;
      if (this.#state !== "open") return sent?.(new Error("The connection has been cut."));
      if (wire.passes(wire.down, data.length)) return original(data, options, sent);
      // Colyseus writes the next patch over this one.
      const deliver = sent ? (copy: Uint8Array) => send(copy, options, sent) : send;
      wire.send(wire.down, Buffer.from(data), deliver, name === "rawUnreliable");
    });
    const send: Raw = (data, options, sent) => {
      if (this.#client.ref === this.#socket) original(data, options, sent);
    };
    return send;
  }

  #emulateDatagrams(raw: Raw): void {
    const wire = this.#wire;
    this.#shadow(this.#client, "rawUnreliable", (data) => {
      if (this.#state !== "open") return;
      // The room's own count would look stale to a client that joins after 32,767 patches.
      const copy = Buffer.from(data);
      copy.writeUInt16LE((this.#sequence = (this.#sequence + 1) & 0xffff), 1);
      if (wire.passes(wire.down, copy.length)) raw(copy);
      else wire.send(wire.down, copy, raw, true);
    });
  }

  #receive(message: Uint8Array | ArrayBuffer): void {
    if (this.#state !== "open") return;
    const wire = this.#wire;
    const data = message instanceof Uint8Array ? message : Buffer.from(message);
    if (this.#floods() || wire.passes(wire.up, data.length)) return this.#deliverUp(data);
    const datagram = ((data[0] ?? 0) & CODE_MASK) === Protocol.ROOM_INPUT_UNRELIABLE && !!this.#client.rawUnreliable;
    // A `ws` socket, unlike others, never reuses a message's memory. A slice of a large chunk would pin all of it.
    const keepable = this.#socket.terminate && data.buffer.byteLength <= Buffer.poolSize;
    wire.send(wire.up, keepable ? data : Buffer.from(data), this.#deliverUp, datagram);
  }

  readonly #deliverUp = (data: Uint8Array): void => {
    this.#emit("message", data, true);
    if (this.#cutOnceJoined) this.#cut({ cause: "scenario" });
  };

  /**
   * Applies `maxMessagesPerSecond` to frames as the client sent them, since a released burst is not its fault. The
   * room's own count is pinned below or above the limit, so that the room still does the throwing out.
   */
  #floods(): boolean {
    const { maxMessagesPerSecond, clock } = this.#room;
    if (maxMessagesPerSecond === Infinity) return false;
    if (clock.currentTime >= this.#window.endMs) this.#window = { endMs: clock.currentTime + 1000, frames: -1 };
    const floods = ++this.#window.frames > maxMessagesPerSecond;
    this.#client._messageCountResetsAt = Infinity;
    if (this.#client._numMessagesLastSecond !== Infinity) {
      this.#client._numMessagesLastSecond = floods ? Infinity : -Infinity;
    }
    return floods;
  }

  #receiveClose(args: unknown[]): void {
    this.#closeArgs = args;
    if (this.#state === "cut" || this.#client.state === ClientState.LEAVING) this.end();
    else this.#wire.sendClose(this.#wire.up, () => this.end());
  }

  #cut(cut: Cut): void {
    // A drop before the join is acknowledged makes `allowReconnection` reject, which can end the process.
    this.#cutOnceJoined = cut.cause === "scenario" && this.#client.state === ClientState.JOINING;
    if (this.#cutOnceJoined) return;
    this.#state = "cut";
    this.#wire.discard();
    if (this.#closeArgs) this.end();
    else if (cut.cause === "cap") {
      logger.warn(`Client ${this.#client.sessionId} was disconnected. ${cut.reason}`);
      this.#leave(CloseCode.WITH_ERROR, cut.reason);
    } else if (this.#socket.terminate) this.#socket.terminate();
    else this.#leave(CloseCode.MAY_TRY_RECONNECT);
  }
}

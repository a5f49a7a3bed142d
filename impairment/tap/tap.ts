import { type Client, ClientState, CloseCode, logger, type Room } from "@colyseus/core";
import type { Cut } from "../model/network.ts";
import { Shadow } from "../../core/colyseus/shadow.ts";
import type { Receiver } from "../parcel.ts";
import type { Wire } from "../wire.ts";
import { Inlet, type Socket } from "./inlet.ts";
import { Outlet } from "./outlet.ts";

const taps = new WeakMap<Client, Tap>();

/**
 * Sends one connection's traffic through a wire, on the server's end, until the socket has closed. While the wire is
 * idle it stands aside, and the client and its socket have their own methods.
 */
export class Tap {
  onEnd: (() => void) | undefined;
  readonly wire: Wire;
  readonly #client: Client;
  /** A reconnect points the old client at the new socket. */
  readonly #socket: Socket;
  readonly #inlet: Inlet;
  readonly #outlets: [Outlet, ...Outlet[]];
  readonly #leave: Shadow<Client, "leave">;
  readonly #emulation: Shadow<Client, "rawUnreliable"> | undefined;
  readonly #removeAll: Shadow<Socket, "removeAllListeners">;
  /** The transport has asked for the socket's listeners to be removed, and they must hear its close first. */
  #removalDue = false;
  /** `cut` has lost its frames and waits for the socket to close. */
  #state: "aside" | "open" | "cut" | "ended" = "aside";
  #leaving = false;
  #carriesDatagrams = false;
  /** The socket's close event, which the room has yet to hear. */
  #closeArgs: unknown[] | undefined;

  constructor(room: Room, client: Client, wire: Wire, emulateDatagrams: boolean) {
    this.wire = wire;
    this.#client = client;
    this.#socket = client.ref;
    const onPass = (): void => this.update();
    this.#inlet = new Inlet(room, client, wire, { onPass, onClose: (args) => this.#receiveClose(args) });
    this.#outlets = [new Outlet(client, "raw", wire, onPass)];
    this.#leave = new Shadow(client, "leave");
    this.#removeAll = new Shadow(this.#socket, "removeAllListeners");
    if (client.rawUnreliable) this.#outlets.push(new Outlet(client, "rawUnreliable", wire, onPass));
    else if (emulateDatagrams) this.#emulation = new Shadow(client, "rawUnreliable", { adds: true });
    wire.onCut = (cut) => this.#cut(cut);
    this.#socket.once("close", this.end);
    this.update();
    taps.set(client, this);
  }

  static of(client: Client): Tap | undefined {
    return taps.get(client);
  }

  get ended(): boolean {
    return this.#state === "ended";
  }

  /** Intercepts the socket's frames, or stops doing so while the wire is idle. */
  update(): void {
    const needed = !this.wire.idle || this.#emulation || this.#carriesDatagrams || this.#inlet.onDelivery;
    if (needed && this.#state === "aside") this.#stepIn();
    else if (!needed && this.#state === "open") this.#stepAside();
  }

  /**
   * Returns a function that sends a datagram down the wire to `channel`. The tap no longer stands aside, since it would
   * step back in on top of whatever the caller lays over the client.
   */
  carryDatagrams(channel: Receiver): (datagram: Uint8Array) => void {
    const { wire } = this;
    this.#carriesDatagrams = true;
    this.update();
    return (datagram) => {
      if (this.#state !== "open") return;
      if (wire.passes(wire.down, datagram.length)) channel.deliver(datagram);
      else wire.send(wire.down, datagram, channel, true);
    };
  }

  /** Discards what is on its way, and gives the socket its own methods back for good. */
  readonly end = (): void => {
    if (this.ended) return;
    this.#removeAll.lift();
    this.#stepAside();
    this.#state = "ended";
    this.#socket.removeListener("close", this.end);
    this.wire.onCut = undefined;
    this.wire.discard();
    if (this.#closeArgs) this.#inlet.original.call(this.#socket, "close", ...this.#closeArgs);
    else if (this.#leaving) this.#socket.terminate?.();
    if (this.#removalDue) this.#socket.removeAllListeners();
    this.onEnd?.();
  };

  #stepIn(): void {
    this.#state = "open";
    for (const side of [this.#inlet, ...this.#outlets]) side.open();
    this.#emulation?.cover((data) => this.#outlets[0].emulateDatagram(data));
    this.#leave.cover((code, reason) => this.#sendClose(code, reason));
  }

  #stepAside(): void {
    this.#state = "aside";
    // The stand-ins are removed in reverse order, which lets V8 give the client its old hidden class back.
    for (const layer of [this.#leave, this.#emulation, ...this.#outlets.toReversed(), this.#inlet]) layer?.lift();
  }

  #close(code?: number, reason?: string): void {
    this.#leave.original.call(this.#client, code, reason);
  }

  #sendClose(code?: number, reason?: string): void {
    // At a shutdown the process is about to end, and a close that waited its turn would never be sent.
    if (code === CloseCode.SERVER_SHUTDOWN || this.#state === "aside" || this.ended) return this.#close(code, reason);
    if (this.#state === "cut" || this.#leaving) return;
    this.#leaving = true;
    this.wire.sendClose(this.wire.down, () => this.#close(code, reason));
  }

  #receiveClose(args: unknown[]): void {
    this.#closeArgs = args;
    // WebTransport removes every listener straight after the close, while the last frames and the close are still held.
    this.#removeAll.cover((...event) => {
      if (event.length > 0 || this.ended) return this.#removeAll.original.apply(this.#socket, event);
      this.#removalDue = true;
      return this.#socket;
    });
    if (this.#state === "cut" || this.#client.state === ClientState.LEAVING) this.end();
    else this.wire.sendClose(this.wire.up, this.end);
  }

  #cut(cut: Cut): void {
    // A drop before the join is acknowledged makes `allowReconnection` reject, which can end the process.
    const tooSoon = cut.cause === "scenario" && this.#client.state === ClientState.JOINING;
    this.#inlet.onDelivery = tooSoon ? () => this.#cut(cut) : undefined;
    if (tooSoon) return this.update();
    this.#state = "cut";
    for (const side of [this.#inlet, ...this.#outlets]) side.cut = true;
    this.wire.discard();
    if (this.#closeArgs) this.end();
    else if (cut.cause === "cap") {
      logger.warn(`Client ${this.#client.sessionId} was disconnected. ${cut.reason}`);
      this.#close(CloseCode.WITH_ERROR, cut.reason);
    } else if (this.#socket.terminate) this.#socket.terminate();
    else this.#close(CloseCode.MAY_TRY_RECONNECT);
  }
}

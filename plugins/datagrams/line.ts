import { EventEmitter } from "node:events";
import { type Client, Protocol } from "@colyseus/core";
import { type Channel, isDatagram, LARGEST_DATAGRAM_BYTES } from "../../core/channel.ts";
import { isReadable } from "../../core/colyseus/frames.ts";
import { uncountMessage } from "../../core/colyseus/message-count.ts";
import { forgivePings } from "../../core/colyseus/pings.ts";
import { shadow } from "../../core/colyseus/shadow.ts";
import { Tap } from "../../impairment/tap/tap.ts";
import { Courier, isLoose } from "../../netcode/datagrams/courier.ts";
import type { NetworkPath } from "../../netcode/datagrams/health.ts";
import { MalformedError } from "../../schema/bits.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { Inspector } from "../guard/inspector.ts";
import { refuse } from "../guard/refusals.ts";

/** The low bits of a message's first byte. The rest are modifiers. */
const CODE_MASK = 0x1f;
/** Heavy loss can stall a socket for longer than its pings allow. While datagrams come, it is given this long. */
const LONGEST_STALL_MS = 120_000;
const REFUSAL = Buffer.from(MESSAGE.refused);

const isRefusal = (message: Uint8Array): boolean =>
  message[0] === Protocol.ROOM_DATA && REFUSAL.equals(message.subarray(2, 2 + REFUSAL.length));

/** Returns a function that is shown each message in turn, and says whether it is a refusal or a patch that has news. */
function urgency(news: () => number): (message: Uint8Array) => boolean {
  let [published, publishing] = [news(), news()];
  return (message) => {
    if ((message[0]! & CODE_MASK) !== Protocol.ROOM_STATE_PATCH) {
      published = publishing;
      return isRefusal(message);
    }
    // A busy room sends several patches together. Any of them may have the news, so all count until the run ends.
    publishing = news();
    return publishing !== published;
  };
}

/** The server's end of one connection that has asked for a channel. It outlasts each channel, but not the socket. */
export class Line {
  /** When the client's last offer was taken. */
  offeredMs = -Infinity;
  readonly #client: Client;
  /** A reconnect points the old client at the new socket. */
  readonly #socket: EventEmitter;
  readonly #courier: Courier;
  #channel: Channel | undefined;
  /** How many messages the packet that is being read has given the room, or -1 between packets. */
  #delivered = -1;
  #ended = false;
  #pongMs = performance.now();

  /** `news` gives a count that rises when the next patch is to publish an act. */
  constructor(client: Client, news: () => number) {
    this.#client = client;
    this.#socket = client.ref;
    this.#socket.on("pong", () => (this.#pongMs = performance.now()));
    const channel = { deliver: (datagram: Uint8Array) => this.#channel?.send(datagram) };
    // The link is asked first, so that it stays beneath what is laid over `raw` here.
    const toChannel = Tap.of(client)?.carryDatagrams(channel) ?? channel.deliver;
    const isUrgent = urgency(news);
    // The courier passes on only the bytes, so the other arguments of `raw` wait here for `toSocket`.
    let [, options, sent]: Partial<Parameters<Client["raw"]>> = [];
    const { original: raw } = shadow(client, "raw", (message, ...rest): void => {
      // Colyseus's own ping times the socket.
      if (this.#ended || !courier.begun || message[0] === Protocol.PING) return raw(message, ...rest);
      const urgent = isUrgent(message);
      if (isLoose(message)) return courier.sendLoose(message);
      [options, sent] = rest;
      courier.send(message, urgent);
      options = sent = undefined;
    });
    const toSocket = (message: Uint8Array): void => raw(message, options, sent);
    const courier = (this.#courier = new Courier({ toSocket, toChannel, deliver: this.#deliver }));
  }

  get path(): NetworkPath {
    return this.#courier.path;
  }

  get ended(): boolean {
    return this.#ended;
  }

  /** Closes the channel that it had. */
  use(channel: Channel | undefined): void {
    this.#channel?.close();
    this.#channel = channel;
  }

  end(): void {
    this.#ended = true;
    this.#courier.stop();
    this.use(undefined);
  }

  /** A datagram enters as the socket's messages do, so it meets the same limits and the same link. */
  readonly fromChannel = (datagram: Uint8Array): void => {
    if (this.#ended) return;
    if (isDatagram(datagram) && datagram.length <= LARGEST_DATAGRAM_BYTES) this.#socket.emit("message", datagram, true);
    else this.use(undefined);
  };

  /** Reads one of the courier's messages. A packet inside another is ignored. */
  receive(type: number, payload: Uint8Array): void {
    if (this.#delivered >= 0) return;
    uncountMessage(this.#client);
    if (type === MESSAGE.datagram && performance.now() - this.#pongMs < LONGEST_STALL_MS) forgivePings(this.#client);
    this.#delivered = 0;
    try {
      this.#courier.receive(type, payload);
      const overtaken = type === MESSAGE.numbered && payload.length > 0 && this.#delivered === 0;
      if (overtaken) Inspector.refund(this.#client);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      refuse(this.#client, { reason: "malformed", message: `Bad datagram: ${error.message}.` });
    } finally {
      this.#delivered = -1;
    }
  }

  /** The guard has charged for the packet as one message, and has not seen what is inside it. */
  readonly #deliver = ({ buffer, byteOffset, length }: Uint8Array): void => {
    if (this.#delivered++ > 0 && !Inspector.admitsAnother(this.#client)) return;
    const message = Buffer.from(buffer, byteOffset, length);
    const isData = message[0] === Protocol.ROOM_DATA || message[0] === Protocol.ROOM_DATA_BYTES;
    // The socket's own `emit` would send it up the link a second time.
    if (isData && isReadable(message)) EventEmitter.prototype.emit.call(this.#socket, "message", message, true);
    else refuse(this.#client, { reason: "malformed", message: "A message could not be decoded." });
  };
}

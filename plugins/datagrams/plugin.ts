import { type Client, logger, type Room } from "@colyseus/core";
import { z } from "zod";
import type { ChannelSocket } from "../../core/channel.ts";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import type { NetworkPath } from "../../netcode/datagrams/health.ts";
import { MESSAGE } from "../../schema/messages.ts";
import type { Offer } from "../../schema/signalling.ts";
import { checkedHandler } from "../guard/messages.ts";
import { opensSession } from "../motion/pings.ts";
import { MotionPlugin } from "../motion/plugin.ts";
import { Line } from "./line.ts";
import { type DatagramOptions, datagramSchema } from "./options.ts";
import { acceptWebRtc, loadWebRtc } from "./webrtc.ts";

/** Each offer costs the server a handshake. */
const OFFER_MS = 2000;

/** These strings go into a session description, where a line break could add an address. */
const offerSchema: z.ZodType<Offer> = z.object({
  attempt: z.int(),
  webrtc: z
    .object({
      ufrag: z.string().regex(/^[A-Za-z\d+/]{4,64}$/),
      pwd: z.string().regex(/^[A-Za-z\d+/]{22,128}$/),
      fingerprint: z.string().regex(/^[\dA-F]{2}(:[\dA-F]{2}){31}$/i),
    })
    .optional(),
});

const mounted = new WeakMap<Room, DatagramPlugin>();
/** A fault of the deployment would otherwise be logged for each client, at each of its tries. */
const logged = new Set<string>();

/** Gives each client a datagram channel beside its WebSocket, so that a lost packet holds up no other. */
export class DatagramPlugin extends LagroomPlugin {
  override readonly pluginName = "datagrams";
  readonly #options: DatagramOptions;
  readonly #lines = new Map<Client, Line>();

  constructor(options: DatagramOptions = {}) {
    super();
    this.#options = parse("DatagramPlugin options", datagramSchema, options);
  }

  /** The way that a client's motion travels now, in any room. */
  static pathOf(room: Room, client: Client): NetworkPath {
    const plugin = mounted.get(room);
    return (plugin && plugin.#lines.get(client)?.path) ?? "websocket";
  }

  protected override attached(): void {
    const { room } = this;
    mounted.set(room, this);
    MotionPlugin.of(room).losesFrames = true;
    // Only a client that has opened a session knows what to make of an invitation.
    room.onMessageBytes(MESSAGE.clock, (client, ping) => opensSession(ping) && client.send(MESSAGE.invite));
    room.onMessage(MESSAGE.channel, this.guarded(checkedHandler(MESSAGE.channel, offerSchema, this.#onOffer)));
    for (const type of [MESSAGE.numbered, MESSAGE.packet, MESSAGE.datagram]) {
      const receive = (client: Client, payload: Uint8Array): void => this.#lines.get(client)?.receive(type, payload);
      room.onMessageBytes(type, this.guarded(receive));
    }
  }

  protected override dropped(client: Client): void {
    this.#lines.get(client)?.end();
    this.#lines.delete(client);
  }

  protected override disposed(): void {
    for (const client of this.#lines.keys()) this.dropped(client);
  }

  readonly #onOffer = (client: Client, offer: Offer): void => {
    const line = this.#lines.get(client) ?? this.#openLine(client);
    const nowMs = performance.now();
    if (nowMs - line.offeredMs < OFFER_MS)
      throw new LagroomError(`A connection may ask for a channel once in ${OFFER_MS / 1000} s.`);
    line.offeredMs = nowMs;
    line.use(undefined);
    if (offer.webrtc) this.#answer(client, line, offer).catch(logOnce);
    else line.use((client.ref as ChannelSocket).openChannel?.(line.fromChannel));
  };

  #openLine(client: Client): Line {
    const motion = MotionPlugin.of(this.room);
    // A batch beneath the line would see only numbered messages, and could not tell which are patches.
    motion.endBatch(client);
    const line = new Line(client, () => motion.news);
    this.#lines.set(client, line);
    return line;
  }

  async #answer(client: Client, line: Line, { attempt, webrtc }: Offer): Promise<void> {
    const library = await loadWebRtc();
    if (line.ended) return;
    const { channel, answer } = acceptWebRtc(library, this.#options, webrtc!, line.fromChannel);
    line.use(channel);
    client.send(MESSAGE.channel, { ...answer, attempt });
  }
}

function logOnce(error: Error): void {
  if (logged.has(error.message)) return;
  logged.add(error.message);
  logger.error("Clients stay on the WebSocket.", error);
}

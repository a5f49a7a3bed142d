import type { EventEmitter } from "node:events";
import { type Client, type ISendOptions, Protocol } from "@colyseus/core";
import { isReadable } from "../../core/colyseus/frames.ts";
import { COPIED, copyOfPatch } from "../../core/colyseus/patch-copy.ts";
import { Shadow } from "../../core/colyseus/shadow.ts";
import { Backlog } from "./backlog.ts";
import { refuse } from "./refusals.ts";

/** A client may send this many messages a second, unless the room sets a higher `maxMessagesPerSecond`. */
const MESSAGES_PER_S = 400;
/** A larger message counts as several. */
const MESSAGE_BYTES = 250;
/** A stalled link releases its messages all at once, so a client may save up this long. */
const BURST_S = 10;

const inspectors = new WeakMap<Client, Inspector>();

/** The state and its patches lie in buffers that are overwritten while a slow reader's frame still waits to be sent. */
function keep(frame: Uint8Array): Uint8Array {
  // Colyseus has already copied a message of bytes.
  if (frame[0] === Protocol.ROOM_DATA_BYTES) return frame;
  return frame[0] === Protocol.ROOM_STATE_PATCH ? copyOfPatch(frame) : Buffer.from(frame);
}

/** Looks at every frame of one connection, both ways. It runs for each of them, so it keeps its state in one object. */
export class Inspector {
  expelled = false;
  readonly #client: Client;
  readonly #kick: (reason: string) => void;
  readonly #emit: Shadow<EventEmitter, "emit">;
  readonly #raw: Shadow<Client, "raw">;
  readonly #backlog: Backlog;
  readonly #bytesPerS: number;
  #leftBytes: number;
  #countedMs = performance.now();

  /** `kick` is called at most once. */
  constructor(client: Client, maxMessagesPerSecond: number, kick: (reason: string) => void) {
    this.#client = client;
    this.#kick = kick;
    this.#backlog = new Backlog(client, (reason) => this.expel(reason));
    const perS = maxMessagesPerSecond === Infinity ? MESSAGES_PER_S : Math.max(MESSAGES_PER_S, maxMessagesPerSecond);
    this.#bytesPerS = perS * MESSAGE_BYTES;
    this.#leftBytes = this.#bytesPerS * BURST_S;
    this.#emit = new Shadow<EventEmitter, "emit">(client.ref, "emit");
    this.#emit.cover(this.#receive.bind(this));
    this.#raw = new Shadow(client, "raw");
    this.#raw.cover(this.#send.bind(this));
    inspectors.set(client, this);
  }

  /** Charges a client for a message that came inside another, and returns whether it may be read. */
  static admitsAnother(client: Client): boolean {
    const inspector = inspectors.get(client)!;
    inspector.#charge(0);
    return !inspector.expelled;
  }

  /** Takes back the charge for a message that had come before, inside another, and was paid for then. */
  static refund(client: Client): void {
    inspectors.get(client)!.#leftBytes += MESSAGE_BYTES;
  }

  expel(reason: string): void {
    if (this.expelled) return;
    this.expelled = true;
    this.#kick(reason);
  }

  #receive(event: string | symbol, ...args: unknown[]): boolean {
    if (event === "message" && !this.#admits(args[0] as Buffer | ArrayBuffer)) return false;
    return this.#emit.original.call(this.#emit.target, event, ...args);
  }

  #admits(data: Buffer | ArrayBuffer): boolean {
    const frame = Buffer.isBuffer(data) ? data : Buffer.from(data);
    this.#charge(frame.length);
    if (this.expelled) return false;
    if (isReadable(frame)) return true;
    refuse(this.#client, { reason: "malformed", message: "A message could not be decoded." });
    return false;
  }

  #charge(bytes: number): void {
    this.#leftBytes -= Math.max(MESSAGE_BYTES, bytes);
    if (this.#leftBytes >= 0) return;
    // The clock is read only when the allowance has run out.
    const [nowMs, perS] = [performance.now(), this.#bytesPerS];
    this.#leftBytes += Math.round(perS * Math.min(BURST_S, (nowMs - this.#countedMs) / 1000));
    this.#countedMs = nowMs;
    if (this.#leftBytes < 0) this.expel(`Over ${perS / MESSAGE_BYTES} messages or ${perS} bytes a second.`);
  }

  #send(data: Uint8Array, options?: ISendOptions, sent?: (error?: Error) => void): void {
    if (this.#backlog.watched) this.#backlog.measure();
    const kept = options === COPIED ? data : keep(data);
    this.#raw.original.call(this.#client, kept, options, sent);
    this.#backlog.measure();
  }
}

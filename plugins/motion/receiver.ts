import { type Client, Protocol } from "@colyseus/core";
import { Batch } from "../../core/colyseus/batch.ts";
import { unsentBytes } from "../../core/colyseus/gauges.ts";
import { Shadow } from "../../core/colyseus/shadow.ts";
import { Budget } from "../../netcode/budget.ts";
import { UNRANKED } from "../../netcode/ranks.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { type Outgoing, Stream } from "../../schema/stream.ts";
import { isPoseTrack } from "../../schema/track-ids.ts";
import { avatarTrack } from "../../schema/tracks.ts";
import type { Vec3 } from "../../schema/vector.ts";
import type { Player } from "./player.ts";
import { Ration } from "./ration.ts";

const SEATS = 256;
/** A client with this much unsent data is sent no more frames, which would be stale before it read them. */
const CONGESTED_BYTES = 64_000;

/** The server's end of one connection's stream. */
export class Receiver {
  readonly stream = new Stream();
  /** By seat, the tier in which this client gets that avatar. */
  readonly tiers = new Uint8Array(SEATS).fill(UNRANKED);
  /** By seat, the time of the last avatar sample that it was sent. */
  readonly sentMs: number[] = [];
  /** Its own player and seat. A spectator has none, and 0. */
  player: Player | undefined;
  seat = 0;
  /** Whether it has opened a session. Until then it is sent nothing. */
  listening = false;
  /** When it was last sent a frame for opening one. */
  welcomedMs = -Infinity;
  open = true;
  /** Whether it needs the newest sample of every track: it is new, or has missed frames. */
  behind = true;
  /** How many of the samples since the last turn it has been offered. */
  offered = 0;
  #frame: Outgoing[] = [];
  readonly #budget = new Budget();
  /** It is made when the first body is streamed. */
  #ration: Ration | undefined;
  /** It is made when the room first gets busy. */
  #batch: Batch | undefined;

  /** `eye` gives the position of a seat's head. */
  constructor(
    readonly client: Client,
    readonly eye: (seat: number) => Vec3,
  ) {}

  get congested(): boolean {
    return unsentBytes(this.client) > CONGESTED_BYTES;
  }

  sits(seat: number): boolean {
    return seat === this.seat && seat !== 0;
  }

  /** Puts a sample in the next frame. One of a body's pose may have to wait for the budget. */
  add(sample: Outgoing): void {
    if (isPoseTrack(sample.track)) return (this.#ration ??= this.#startRation()).offer(sample);
    this.#frame.push(sample);
    if (sample.track === avatarTrack.id) this.sentMs[sample.seat] = sample.timeMs;
  }

  /** Whether patches wait for the next frame. Those that are waiting go when this is turned off. */
  holdPatches(holding: boolean): void {
    if (holding) (this.#batch ??= new Batch(this.client)).holding = true;
    else if (this.#batch?.holding) {
      this.#batch.holding = false;
      this.#batch.send();
    }
  }

  /** Sends the patches that wait. If the room is still busy, the next turn lays a new batch over the client's `raw`. */
  endBatch(): void {
    this.holdPatches(false);
    this.#batch = undefined;
  }

  send(reliable: boolean, nowMs: number): void {
    if (this.#batch?.holding) this.#batch.send(() => this.#write(reliable, nowMs));
    else this.#write(reliable, nowMs);
  }

  #write(reliable: boolean, nowMs: number): void {
    const samples = this.#frame;
    this.#budget.answered(this.stream.acknowledged, nowMs);
    if (this.#ration?.empty === false)
      samples.push(...this.#ration.take(nowMs, this.seat === 0 ? undefined : this.eye(this.seat)));
    if (samples.length === 0 && !this.stream.owesAnswer) return;
    this.#frame = [];
    this.stream.write(samples, this.#sendFrame, reliable);
    this.#budget.sent(this.stream.written, nowMs);
  }

  /** Patches and the game's own messages cannot be held back, so from now on they leave less for the bodies. */
  #startRation(): Ration {
    const raw = new Shadow(this.client, "raw");
    raw.cover((data, options, sent) => {
      if (data[0] !== Protocol.ROOM_DATA_BYTES || data[1] === MESSAGE.numbered) this.#budget.spend(data.length);
      raw.original.call(this.client, data, options, sent);
    });
    return new Ration(this.#budget);
  }

  readonly #sendFrame = (frame: Uint8Array): void => {
    this.#budget.spend(frame.length);
    this.client.sendBytes(MESSAGE.samples, frame);
  };
}

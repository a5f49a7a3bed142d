import type { Client } from "@colyseus/core";
import { UNRANKED } from "../../netcode/ranks.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { type Outgoing, Stream } from "../../schema/stream.ts";
import { avatarTrack } from "../../schema/tracks.ts";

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
  /** Its own seat, or 0. */
  seat = 0;
  /** Whether it has opened a session. Until then it is sent nothing. */
  listening = false;
  open = true;
  /** Whether it needs the newest sample of every track: it is new, or has missed frames. */
  behind = true;
  /** How many of the samples since the last turn it has been offered. */
  offered = 0;
  #frame: Outgoing[] = [];

  constructor(readonly client: Client) {}

  get congested(): boolean {
    return ((this.client.ref as { bufferedAmount?: number }).bufferedAmount ?? 0) > CONGESTED_BYTES;
  }

  sits(seat: number): boolean {
    return seat === this.seat && seat !== 0;
  }

  /** Puts a sample in the next frame. */
  add(sample: Outgoing): void {
    this.#frame.push(sample);
    if (sample.track === avatarTrack.id) this.sentMs[sample.seat] = sample.timeMs;
  }

  send(reliable: boolean): void {
    const samples = this.#frame;
    if (samples.length === 0 && !this.stream.owesAnswer) return;
    this.#frame = [];
    this.stream.write(samples, this.#sendFrame, reliable);
  }

  readonly #sendFrame = (frame: Uint8Array): void => this.client.sendBytes(MESSAGE.samples, frame);
}

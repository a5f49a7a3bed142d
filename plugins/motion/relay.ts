import { type Client, ClientState, type Room } from "@colyseus/core";
import type { SharedState } from "../../schema/shared.ts";
import { type Sample, StreamWriter } from "../../schema/stream.ts";
import { isBodyTrack } from "../../schema/track-ids.ts";

/** Colyseus's patch buffer is 16 KB. More samples than this go in several patches. */
const SAMPLES_PER_PATCH = 200;
/** A body's track that has been still this long is not repeated for a newcomer. */
const STALE_MS = 1000;

/** What the relay needs of the plugin that it serves. */
export interface RelayHost {
  readonly nowMs: number;
  /** Undefined for a seat that is empty. */
  player(seat: number): unknown;
}

/** Passes everyone's samples on to everyone, as one field of the state. Nothing else knows how they travel. */
export class Relay {
  readonly #writer = new StreamWriter(7);
  #pending: Sample[] = [];
  #keys: Sample[] = [];
  #counter = 0;
  #joining: Client[] = [];

  constructor(readonly host: RelayHost) {}

  get idle(): boolean {
    return this.#pending.length === 0 && this.#keys.length === 0;
  }

  add(sample: Sample): void {
    this.#pending.push(sample);
  }

  /** A client has joined or reconnected, and knows no track's last sample. */
  welcome(client: Client): void {
    this.#joining.push(client);
  }

  /** Sends the samples so far, and with them a patch of the state. */
  flush(room: Room, shared: SharedState): void {
    if (this.#joining.length > 0) {
      // A newcomer's full state holds the last frame, so frames are all keys until the newcomer has it.
      this.rekey();
      this.#joining = this.#joining.filter(
        (client) => client.state !== ClientState.JOINED && room.clients.includes(client),
      );
    }
    do {
      if (!this.idle) this.#write(shared);
      room.broadcastPatch();
    } while (!this.idle);
  }

  /** Forgets empty seats, and has the next frame repeat each track's last sample as a key, which is all that a newcomer needs. */
  rekey(): void {
    const { nowMs } = this.host;
    const keep = (seat: number): boolean => seat === 0 || this.host.player(seat) !== undefined;
    const fresh = ({ seat, track, timeMs }: Sample): boolean =>
      keep(seat) && (!isBodyTrack(track) || nowMs - timeMs < STALE_MS);
    this.#keys = [...this.#keys, ...this.#writer.restart()].filter(fresh);
    this.#pending = this.#pending.filter(({ seat }) => keep(seat));
  }

  /** Writes the next frame. The caller must broadcast a patch before it writes another. */
  #write(shared: SharedState): void {
    const space = Math.max(1, SAMPLES_PER_PATCH - this.#keys.length);
    const samples = this.#pending.length <= space ? this.#pending : this.#pending.splice(0, space);
    if (samples === this.#pending) this.#pending = [];
    const units = this.#writer.write(this.#keys.length > 0 ? [...this.#keys.splice(0), ...samples] : samples);
    // Without the counter, two equal frames in a row would be no change, and the second would not be sent.
    this.#counter = (this.#counter + 1) & 0x7f;
    shared.samples = String.fromCharCode(this.#counter, ...units);
  }
}

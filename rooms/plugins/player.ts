import type { Client } from "@colyseus/core";
import type { Witness } from "../../netcode/authority/body.ts";
import type { Timed } from "../../netcode/history.ts";
import type { PlayerState } from "../../schema/shared.ts";
import { type Sample, StreamReader } from "../../schema/stream.ts";
import type { Track } from "../../schema/track.ts";
import { type Avatar, avatarTrack } from "../../schema/tracks.ts";

/** Over four seconds at 30 Hz. */
const KEPT = 128;
/** The state's round trip changes only by more than this share, or 3 ms, to spare patches. */
const RTT_CHANGE = 0.1;

/** The last samples of a track, kept packed so that they make no work for the garbage collector. */
class Recent {
  readonly #timesMs = new Float64Array(KEPT);
  readonly #values: Int32Array;
  count = 0;

  constructor(readonly size: number) {
    this.#values = new Int32Array(KEPT * size);
  }

  push({ timeMs, values }: Sample): void {
    const slot = this.count++ % KEPT;
    this.#timesMs[slot] = timeMs;
    for (let i = 0; i < this.size; i++) this.#values[slot * this.size + i] = values[i]!;
  }

  /** `back` is 0 for the newest. */
  at<T>(track: Track<T>, back: number): Timed<T> {
    const slot = (this.count - 1 - back) % KEPT;
    return { timeMs: this.#timesMs[slot]!, value: track.unpack(this.#values.subarray(slot * this.size)) };
  }
}

/** The server's record of one seated player. Times are room times. */
export class Player implements Witness {
  reader = new StreamReader(8);
  /** The round trip that the server measures. */
  rttMs = 0;
  /** When the last sample came. */
  heardMs = -Infinity;
  /** The time that it carried. */
  sampleMs = -Infinity;
  #tripsMs: number[] = [];
  readonly #recent: (Recent | undefined)[] = [];

  constructor(
    /** A new object after each reconnect. */
    public client: Client,
    readonly state: PlayerState,
  ) {}

  get seat(): number {
    return this.state.seat;
  }

  get connected(): boolean {
    return this.state.connected;
  }

  latest<T>(track: Track<T>): Timed<T> | undefined {
    return this.#recent[track.id]?.at(track, 0);
  }

  /** Up to the last 128 samples of a track, oldest first. */
  recent<T>(track: Track<T>): Timed<T>[] {
    const recent = this.#recent[track.id];
    const length = Math.min(KEPT, recent?.count ?? 0);
    return Array.from({ length }, (_, i) => recent!.at(track, length - 1 - i));
  }

  avatar(): Avatar | undefined {
    return this.latest(avatarTrack)?.value;
  }

  recentAvatars(): Avatar[] {
    return this.recent(avatarTrack).map(({ value }) => value);
  }

  keep(sample: Sample): void {
    (this.#recent[sample.track] ??= new Recent(sample.values.length)).push(sample);
  }

  timeTrip(tripMs: number): void {
    const trips = (this.#tripsMs = [...this.#tripsMs.slice(-2), tripMs]);
    this.rttMs = trips.toSorted((a, b) => a - b)[trips.length >> 1]!;
    const { state } = this;
    if (Math.abs(this.rttMs - state.rttMs) > Math.max(3, RTT_CHANGE * state.rttMs))
      state.rttMs = Math.round(this.rttMs);
  }
}

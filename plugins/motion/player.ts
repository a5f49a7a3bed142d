import type { Client } from "@colyseus/core";
import type { Witness } from "../../netcode/authority/body.ts";
import type { Timed } from "../../netcode/history.ts";
import { LinkEstimate } from "../../netcode/link.ts";
import { hintsTrack, jumpsOf } from "../../schema/hints.ts";
import type { PlayerState } from "../../schema/shared.ts";
import type { Sample } from "../../schema/stream.ts";
import { position, type Track } from "../../schema/track.ts";
import { type Avatar, avatarTrack, type Hand } from "../../schema/tracks.ts";
import type { Vec3 } from "../../schema/vector.ts";

/** Over four seconds at 30 Hz. */
const KEPT = 128;
/** The state's round trip changes only by more than this share, or 3 ms, to spare patches. */
const RTT_CHANGE = 0.1;

/** Reads an avatar's sample for its marks, which are the first of the hints at its end. */
const MARKS = {
  id: avatarTrack.id,
  unpack: (values: ArrayLike<number>) => values[avatarTrack.size - hintsTrack.size]!,
};

const HEAD = { id: avatarTrack.id, unpack: (values: ArrayLike<number>) => position.unpack(values, 0) };

/** The last samples of a track, kept packed so that they make no work for the garbage collector. */
class Recent {
  /** Each sample's values, and then its time as seconds and the quarter milliseconds in which it travelled. */
  readonly #slots: Int32Array;
  count = 0;

  constructor(readonly size: number) {
    this.#slots = new Int32Array(KEPT * (size + 2));
  }

  push({ timeMs, values }: Sample): void {
    const slots = this.#slots;
    let at = (this.count++ % KEPT) * (this.size + 2);
    for (let i = 0; i < this.size; i++) slots[at++] = values[i]!;
    slots[at] = timeMs / 1000;
    slots[at + 1] = (timeMs - slots[at]! * 1000) * 4;
  }

  /** `back` is 0 for the newest. */
  at<T>(track: Pick<Track<T>, "unpack">, back: number): Timed<T> {
    const slot = this.#slots.subarray(((this.count - 1 - back) % KEPT) * (this.size + 2));
    return { timeMs: slot[this.size]! * 1000 + slot[this.size + 1]! / 4, value: track.unpack(slot) };
  }
}

/** The server's record of one seated player. Times are room times. */
export class Player implements Witness {
  readonly seat: number;
  /** As in `state`, whose fields are too slow to read at every tick. `MotionPlugin` sets both. */
  connected = true;
  away = true;
  /** What the server has measured of the player's link. It hears their samples, and times their pings. */
  readonly link = new LinkEstimate();
  /** The time on the newest sample. */
  sampleMs = -Infinity;
  /** In a crowd, `Seats` chooses when the round trip goes into the state. @internal */
  inCrowd = false;
  readonly #recent: (Recent | undefined)[] = [];
  #timed = false;

  constructor(
    /** A new object after each reconnect. */
    public client: Client,
    readonly state: PlayerState,
  ) {
    this.seat = state.seat;
  }

  get rttMs(): number {
    return this.link.rttMs;
  }

  /** When the last sample came, moved on by any stall of the server since then. */
  get heardMs(): number {
    return this.link.heardMs;
  }

  latest<T>(track: Pick<Track<T>, "id" | "unpack">): Timed<T> | undefined {
    return this.#recent[track.id]?.at(track, 0);
  }

  /** Up to the last 128 samples of a track, oldest first. */
  recent<T>(track: Track<T>, most = KEPT): Timed<T>[] {
    const recent = this.#recent[track.id];
    const length = Math.min(most, KEPT, recent?.count ?? 0);
    return Array.from({ length }, (_, i) => recent!.at(track, length - 1 - i));
  }

  avatar(): Avatar | undefined {
    return this.latest(avatarTrack)?.value;
  }

  /** @internal */
  head(): Vec3 | undefined {
    return this.latest(HEAD)?.value;
  }

  jumps(hand: Hand): number | undefined {
    const marks = this.latest(MARKS)?.value;
    return marks && jumpsOf(marks, hand);
  }

  lastAvatars(): Timed<Avatar>[] {
    return this.recent(avatarTrack, 2);
  }

  recentAvatars(): Avatar[] {
    return this.recent(avatarTrack).map(({ value }) => value);
  }

  keep(sample: Sample): void {
    (this.#recent[sample.track] ??= new Recent(sample.values.length)).push(sample);
  }

  timeTrip(tripMs: number, nowMs: number): void {
    const first = !this.#timed;
    this.#timed = true;
    this.link.timeTrip(tripMs, nowMs);
    if (first || !this.inCrowd) this.showRtt();
  }

  /** Brings the state's round trip up to date. @internal */
  showRtt(): void {
    const { state } = this;
    if (Math.abs(this.rttMs - state.rttMs) > Math.max(3, RTT_CHANGE * state.rttMs))
      state.rttMs = Math.round(this.rttMs);
  }
}

import { PredictedAvatar } from "../../netcode/avatar/drawn.ts";
import { History } from "../../netcode/history.ts";
import type { Timing } from "../../netcode/policies/policy.ts";
import { Timeline } from "../../netcode/timeline.ts";
import { announcesRest, avatarSampleTrack } from "../../schema/avatar.ts";
import { REST_MS, rideOf } from "../../schema/hints.ts";
import type { Sample } from "../../schema/stream.ts";
import type { Track } from "../../schema/track.ts";
import type { Avatar } from "../../schema/tracks.ts";
import type { Platforms } from "./platforms.ts";
import { Rider } from "./rider.ts";

/** The samples that one seat, or the server, has streamed, and the moment of them that is being drawn. */
export class Source {
  /** The buffer. Its `timeMs` is the moment at which tracks are read. */
  readonly timeline = new Timeline();
  /** `timeMs` one frame ago. */
  previousMs = -Infinity;
  /** Whether the avatar comes in a later tier, as that of a player who is far off does. @internal */
  sparse = false;
  readonly #histories = new Map<number, { track: Track<unknown>; history: History<unknown> }>();
  /** The newest sample of each track that nobody has asked for yet. */
  readonly #unread = new Map<number, Sample>();
  readonly #avatars = this.history(avatarSampleTrack);
  #predicted: PredictedAvatar | undefined;
  /** Set once the player has ridden a platform. */
  #rider: Rider | undefined;
  #inStep = false;

  /** @internal */
  constructor(readonly platforms?: Platforms) {}

  /** The moment for which the avatar is drawn. With prediction it is ahead of the buffer. */
  get timeMs(): number {
    return (this.#predicted ?? this.timeline).timeMs;
  }

  /** `nowMs` is unknown until the clock is set. `periodMs` is the time between samples at their present rate. */
  receive(sample: Sample, nowMs: number | undefined, periodMs = 0): void {
    if (sample.track === avatarSampleTrack.id) this.sparse = periodMs > 0;
    if (nowMs !== undefined) this.timeline.arrive(sample.timeMs, nowMs, periodMs, announcesRest(sample) ? REST_MS : 0);
    const known = this.#histories.get(sample.track);
    if (known) known.history.push(sample.timeMs, known.track.unpack(sample.values));
    else this.#unread.set(sample.track, sample);
  }

  /** Starts a frame. */
  advance(nowMs: number, stepMs: number, timing: Timing, predicts: boolean): void {
    const { timeline } = this;
    this.previousMs = this.timeMs;
    timeline.advance(nowMs, stepMs, timing);
    this.#predicted = predicts
      ? (this.#predicted ?? new PredictedAvatar(this.#rider?.history ?? this.#avatars))
      : undefined;
    this.#predicted?.advance(nowMs, stepMs, timeline, this.#inStep);
    this.#inStep = false;
    if (this.platforms?.all.length && rideOf(this.#avatars.newest?.value.marks ?? 0) !== 0)
      this.#rider ??= new Rider(this.#avatars, this.platforms);
    this.#rider?.advance(
      stepMs,
      () => this.#sampled(this.timeMs),
      (history) => this.#predicted?.follow(history),
    );
  }

  /** Call it in each frame that draws something buffered beside this avatar. The avatar then goes back to the buffer. */
  keepInStep(): void {
    this.#inStep = true;
  }

  avatar(atMs: number): Avatar | undefined {
    const avatar = this.#sampled(atMs);
    return avatar && this.#rider ? this.#rider.place(avatar) : avatar;
  }

  /** A rider's poses are in the frame of their platform. */
  #sampled(atMs: number): Avatar | undefined {
    if (this.#predicted) return this.#predicted.at(atMs);
    const sample = (this.#rider?.history ?? this.#avatars).at(atMs);
    return sample && { head: sample.head, left: sample.left, right: sample.right, buttons: sample.buttons };
  }

  /** A track's recent samples. They are kept from the first call on. */
  history<T>(track: Track<T>): History<T> {
    let known = this.#histories.get(track.id);
    if (!known) {
      known = { track, history: new History(track.blend) as History<unknown> };
      this.#histories.set(track.id, known);
      const unread = this.#unread.get(track.id);
      if (unread) known.history.push(unread.timeMs, track.unpack(unread.values));
    }
    return known.history as History<T>;
  }

  /** What to draw in this frame. It may be something in the player's hand, so their avatar is kept in step with it. */
  read<T>(track: Track<T>): T | undefined {
    const value = this.history(track).at(this.timeline.timeMs);
    if (value !== undefined) this.keepInStep();
    return value;
  }
}

import { History } from "../../netcode/history.ts";
import { Timeline } from "../../netcode/timeline.ts";
import type { Sample } from "../../schema/stream.ts";
import type { Track } from "../../schema/track.ts";

/** The samples that one seat, or the server, has streamed, and the moment of them that is being drawn. */
export class Source {
  readonly timeline = new Timeline();
  readonly #histories = new Map<number, { track: Track<unknown>; history: History<unknown> }>();
  /** The newest sample of each track that nobody has asked for yet. */
  readonly #unread = new Map<number, Sample>();

  /** `nowMs` is unknown until the clock is set. */
  receive(sample: Sample, nowMs: number | undefined): void {
    if (nowMs !== undefined) this.timeline.arrive(sample.timeMs, nowMs);
    const known = this.#histories.get(sample.track);
    if (known) known.history.push(sample.timeMs, known.track.unpack(sample.values));
    else this.#unread.set(sample.track, sample);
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

  /** What to draw in this frame. */
  read<T>(track: Track<T>): T | undefined {
    return this.history(track).at(this.timeline.timeMs);
  }
}

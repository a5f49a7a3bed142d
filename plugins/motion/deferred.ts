import { field, position } from "../../schema/track.ts";
import { isPoseTrack } from "../../schema/track-ids.ts";
import { bodyTrack, Interest, watchTrack } from "../../schema/tracks.ts";
import type { Vec3 } from "../../schema/vector.ts";
import type { Accepted } from "./intake.ts";
import type { Relayed } from "./relayed.ts";

const POSE_AT = bodyTrack.positionsAt[0]!;
const VELOCITY_AT = POSE_AT + field.pose.size;

/** Only the server reads a streamed body's velocity. */
export function withoutVelocity(sample: Accepted): Accepted {
  const { seat, track, timeMs } = sample;
  const values = sample.values.slice();
  values[VELOCITY_AT] = values[VELOCITY_AT + 1] = values[VELOCITY_AT + 2] = 0;
  return { seat, track, timeMs, values };
}

/** In a busy room, the newest sample of each body's track that those who are far off have yet to be sent. */
export class Deferred {
  readonly #samples = new Map<number, Relayed>();

  /** `before` is the track's sample before, and `head` where its sender stands. A `local` sample is not kept. */
  add(key: number, sample: Relayed, before: Relayed | undefined, head: Vec3, local = false): void {
    const { track, values } = sample;
    sample.place = isPoseTrack(track) ? position.unpack(values, POSE_AT) : head;
    if (local) return;
    this.#samples.set(key, sample);
    if (!before || isPoseTrack(track)) return;
    const [was, is] = [watchTrack.unpack(before.values), watchTrack.unpack(values)];
    sample.pressing = was.tenure === is.tenure && was.interest !== Interest.none && is.interest === Interest.none;
  }

  /** Removes and returns the samples of the seats that `chosen` picks. */
  take(chosen: (seat: number) => boolean): Relayed[] {
    const taken: Relayed[] = [];
    for (const [key, sample] of this.#samples) {
      if (!chosen(sample.seat)) continue;
      taken.push(sample);
      this.#samples.delete(key);
    }
    return taken;
  }
}

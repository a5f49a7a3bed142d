import type { Budget } from "../../netcode/budget.ts";
import { accumulate, drawnErrorM, FREE_SAMPLES, SAMPLE_BYTES, type Waiting } from "../../netcode/priority.ts";
import type { Pose } from "../../schema/pose.ts";
import type { Outgoing } from "../../schema/stream.ts";
import { bodyTrack } from "../../schema/tracks.ts";
import { distance, type Vec3 } from "../../schema/vector.ts";

/** A sample that has waited this long is dropped. Its body has been sampled again, or the state says where it rests. */
const STALE_MS = 1000;
/** The error of a body of which the client has had no sample, and the least that any is given. */
const UNSEEN_M = 0.2;
const LEAST_M = 0.001;
/** An error looks smaller from farther away, but no larger from nearer than this. */
const NEAR_M = 1;

interface Unsent extends Waiting {
  sample: Outgoing;
}

/** Every receiver that is short of budget asks for the same poses. */
const poses = new WeakMap<Outgoing, Pose>();

function poseOf(sample: Outgoing): Pose {
  if (!poses.has(sample)) poses.set(sample, bodyTrack.unpack(sample.values).pose);
  return poses.get(sample)!;
}

/** The samples of bodies on their way to one client. If its link cannot take them all, it gets those that it would miss most. */
export class Ration {
  /** The samples since the last frame, in order. */
  readonly #fresh: Outgoing[] = [];
  /** By track, the newest sample that has been held back. */
  readonly #unsent = new Map<number, Unsent>();
  /** By track, the last sample that was sent. Most links are never short, so it is kept only once this one has been. */
  #sent: Map<number, Outgoing> | undefined;

  constructor(readonly budget: Budget) {}

  get empty(): boolean {
    return this.#fresh.length + this.#unsent.size === 0;
  }

  offer(sample: Outgoing): void {
    this.#fresh.push(sample);
  }

  /** Returns the samples for a frame. `eye` is where the client's player is; a spectator has none. */
  take(nowMs: number, eye: Vec3 | undefined): Outgoing[] {
    const most = Math.max(FREE_SAMPLES, Math.floor(this.budget.spareBytes(nowMs) / SAMPLE_BYTES));
    const fresh = this.#fresh.splice(0);
    const taken = this.#unsent.size === 0 && fresh.length <= most ? fresh : this.#choose(fresh, most, nowMs, eye);
    if (this.#sent) for (const sample of taken) this.#sent.set(sample.track, sample);
    this.budget.short = this.#unsent.size > 0;
    return taken;
  }

  #choose(fresh: Outgoing[], most: number, nowMs: number, eye: Vec3 | undefined): Outgoing[] {
    const [unsent, sent] = [this.#unsent, (this.#sent ??= new Map<number, Outgoing>())];
    for (const sample of fresh) unsent.set(sample.track, { sample, priority: unsent.get(sample.track)?.priority ?? 0 });
    const wrong = accumulate(unsent.values(), ({ sample }) => {
      const [drawn, pose] = [sent.get(sample.track), poseOf(sample)];
      const errorM = drawn ? Math.max(LEAST_M, drawnErrorM(poseOf(drawn), pose)) : UNSEEN_M;
      return errorM / Math.max(NEAR_M, eye ? distance(eye, pose.position) : 0);
    });
    for (const [i, { sample }] of wrong.entries())
      if (i < most || nowMs - sample.timeMs > STALE_MS) unsent.delete(sample.track);
    return wrong.slice(0, most).map(({ sample }) => sample);
  }
}

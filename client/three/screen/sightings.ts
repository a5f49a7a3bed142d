import { distance, limit, scale, sub, type Vec3, ZERO } from "../../../schema/vector.ts";
import type { SharedView } from "../view.ts";

/** A body that is drawn moving further than this in a frame has jumped, which is no guide to its next step. */
const JUMP_M = 0.5;
const FASTEST_MPS = 25;
/** A body whose velocity changes by more than this in a frame has bounced. */
const BOUNCE_MPS = 0.6;

type Frame = Pick<SharedView, "bodies" | "nowMs">;

/** A body's velocity from one frame to the next, unless it has jumped or is missing from either. */
function velocityBetween(id: string, from: Frame | undefined, to: Frame | undefined): Vec3 | undefined {
  const [start, end] = [from, to].map((frame) => frame?.bodies.find((body) => body.id === id)?.pose.position);
  if (!start || !end || to!.nowMs <= from!.nowMs || distance(start, end) >= JUMP_M) return undefined;
  return limit(scale(sub(end, start), 1000 / (to!.nowMs - from!.nowMs)), FASTEST_MPS);
}

/** The last three frames, from which the motion of a body is worked out when it is asked for. */
export class Sightings {
  #oldest: Frame | undefined;
  #before: Frame | undefined;
  #newest: Frame | undefined;

  add({ bodies, nowMs }: Frame): void {
    if (nowMs === this.#newest?.nowMs) return;
    this.#oldest = this.#before;
    this.#before = this.#newest;
    this.#newest = { bodies, nowMs };
  }

  velocityOf(id: string): Vec3 {
    return velocityBetween(id, this.#before, this.#newest) ?? ZERO;
  }

  /** Whether a body has kept its course. */
  isSteady(id: string): boolean {
    const velocity = velocityBetween(id, this.#before, this.#newest);
    return !!velocity && distance(velocity, velocityBetween(id, this.#oldest, this.#before) ?? ZERO) < BOUNCE_MPS;
  }
}

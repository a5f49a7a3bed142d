import type { Pose } from "../../../api/schema.ts";
import { CLEAR_M, GOAL, SEATED_M, START, TABLE, threaded } from "./layout.ts";
import { isLevel } from "./rim.ts";

/** A ring that is this near the table sits on it. A carried one hangs 1 cm below the tips. */
const SITS_M = 0.012;
/** Letting go from lower than this is setting it down. */
const DROP_M = 0.025;
/** How long a ring lies before it returns to the first pole: out of the players' reach, and within it. */
const RETURN_MS = { lost: 1500, untouched: 8000 };

export interface RingMoment {
  pose: Pose;
  atMs: number;
  carried: boolean;
  resting: boolean;
}

/** One trial's progress, from the ring's motion alone. It is the same under any netcode. */
export class Course {
  drops = 0;
  /** When the ring was first carried clear of the first pole. */
  leftAtMs: number | undefined;
  /** It was carried on to the second pole, not thrown or dropped there. */
  #delivered = false;
  #lyingSinceMs: number | undefined;

  /** The holders have lost the ring here. */
  release({ position }: Pose): void {
    if (position.y > SEATED_M + DROP_M && !threaded(position, GOAL)) this.drops++;
  }

  /** Says whether the trial is done, or the ring should return to the first pole. */
  step({ pose, atMs, carried, resting }: RingMoment): "done" | "return" | undefined {
    const { position } = pose;
    if (carried && position.y > CLEAR_M - 0.03 && !threaded(position, START)) this.leftAtMs ??= atMs;
    const onGoal = threaded(position, GOAL);
    this.#delivered = onGoal && (this.#delivered || carried) && this.leftAtMs !== undefined;
    if (this.#delivered && position.y < SEATED_M + SITS_M) return "done";

    const fallen = position.y < TABLE.topM - 0.1;
    const lying = !carried && (fallen || (resting && !(threaded(position, START) && isLevel(pose))));
    this.#lyingSinceMs = lying ? (this.#lyingSinceMs ?? atMs) : undefined;
    const lost = fallen || onGoal || !isLevel(pose) || position.y > SEATED_M + DROP_M;
    if (atMs - (this.#lyingSinceMs ?? atMs) < (lost ? RETURN_MS.lost : RETURN_MS.untouched)) return undefined;
    this.#lyingSinceMs = undefined;
    return "return";
  }
}

import { distance, Vec3 } from "../../../api/schema.ts";

/** A force profile has one value for each span of this length. */
const PROFILE_STEP_MS = 100;

/** What one player felt during a carry. */
export class ForceLog {
  /** The size of the force, every `PROFILE_STEP_MS` from the first sample on. */
  readonly profileN: number[] = [];
  #firstMs: number | undefined;
  #last: Vec3 | undefined;
  #squares = 0;
  #jumps = 0;

  /** The RMS change of force from one sample to the next, over all the logs. */
  static jumpN(logs: ForceLog[]): number {
    const sum = (part: (log: ForceLog) => number): number => logs.reduce((total, log) => total + part(log), 0);
    return Math.sqrt(sum((log) => log.#squares) / (sum((log) => log.#jumps) || 1));
  }

  add(atMs: number, force: Vec3): void {
    this.#firstMs ??= atMs;
    while (this.profileN.length * PROFILE_STEP_MS <= atMs - this.#firstMs)
      this.profileN.push(Math.round(Vec3.length(force) * 100) / 100);
    if (this.#last) {
      this.#squares += distance(force, this.#last) ** 2;
      this.#jumps++;
    }
    this.#last = force;
  }
}

import { add, length, lerp, limit, scale, sub, type Vec3, ZERO } from "../../../schema/vector.ts";

/** A spring's damping is its stiffness times this, up to the most that a light handle in a slow loop can take. */
const [DAMPING_S, MOST_NSPM] = [0.025, 4];
/** The handle's velocity is taken over this long, which smooths the steps of its encoders. */
const SMOOTHING_MS = 4;

/** Damps whatever spring the handle touches. Two relaxed hands on a spring across a slow link would ring for seconds. */
export class Damper {
  #velocity = ZERO;
  #smoothed: { at: Vec3; atMs: number } | undefined;

  follow(nowMs: number, at: Vec3): void {
    const before = this.#smoothed ?? { at, atMs: nowMs };
    const spanMs = SMOOTHING_MS + nowMs - before.atMs;
    this.#velocity = scale(sub(at, before.at), 1000 / spanMs);
    this.#smoothed = { at: lerp(at, before.at, SMOOTHING_MS / spanMs), atMs: nowMs };
  }

  /** The damping is never larger than the force, so free space stays free and a surface is not sticky. */
  damped(force: Vec3, stiffnessNpm: number): Vec3 {
    return add(force, limit(scale(this.#velocity, -Math.min(MOST_NSPM, stiffnessNpm * DAMPING_S)), length(force)));
  }
}

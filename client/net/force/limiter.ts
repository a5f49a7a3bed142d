import { add, clamp, distance, length, limit, scale, sub, type Vec3, ZERO } from "../../../schema/vector.ts";
import { ShakeGuard } from "./shake.ts";

export const FORCE_LIMITS = {
  /** The largest force, unless the page chooses another, and the largest that it may choose. */
  defaultN: 5,
  mostN: 10,
  /** It is quick enough for the largest force to end within 10 ms, and for a break in a force to have sharp edges. */
  rateNps: 1000,
  /** The force takes this long to reach its full strength, at the start and after every cut. */
  rampMs: 1000,
  /** A handle that is faster than this has been let go of, or its reading has jumped. */
  speedMps: 1,
  stiffnessNpm: 1500,
} as const;

/** A spring that is rendered every T seconds gains energy unless the hand damps it by half its stiffness times T. */
const LEAST_DAMPING_NSPM = 1;
/** A late turn may not change the force by more than one of this length could. */
const LONGEST_TURN_MS = 2;
/** A longer wait for a turn does not count towards the ramp. */
const LONGEST_RISE_MS = 20;
const SOFTEST = 0.001;
const SPEED_OVER_MS = 10;

/** Stands between whatever a game asks for and the device. */
export class Limiter {
  /** The last force that it let through. */
  force = ZERO;
  /** The mean time from one turn of the loop to the next. */
  periodMs = 1;
  readonly #maxN: number;
  readonly #shake = new ShakeGuard();
  #ramp = 0;
  /** The share of a force that is left once its spring is soft enough to be stable. */
  #softening = 1;
  #lastMs: number | undefined;
  #mark: { at: Vec3; atMs: number } | undefined;

  constructor(maxN: number) {
    this.#maxN = maxN > 0 ? Math.min(maxN, FORCE_LIMITS.mostN) : 0;
  }

  /** The share of the wanted force that it lets through, before the clamps. */
  get strength(): number {
    return this.#ramp * this.#shake.share * this.#softening;
  }

  /**
   * Takes one turn. Without a `wanted` force, or with one that is not finite, the force falls to zero and must ramp up
   * again. While it is `broken` it falls too, but comes straight back.
   */
  step(nowMs: number, at: Vec3, wanted: Vec3 | undefined, stiffnessNpm = 0, broken = false): Vec3 {
    const stepMs = nowMs - (this.#lastMs ?? nowMs);
    this.#lastMs = nowMs;
    this.periodMs += (stepMs - this.periodMs) / 100;
    const sound = !this.#racing(nowMs, at) && wanted !== undefined && Number.isFinite(length(wanted) + stiffnessNpm);
    const stableNpm = Math.min(FORCE_LIMITS.stiffnessNpm, (2000 * LEAST_DAMPING_NSPM) / this.periodMs);
    const rise = Math.min(stepMs, LONGEST_RISE_MS) / FORCE_LIMITS.rampMs;
    this.#ramp = sound ? Math.min(1, this.#ramp + rise) : 0;
    // It doubles in about a ramp's time, so that a stiff wall is still soft when the handle bounces on it.
    if (sound) this.#softening = clamp(Math.min(this.#softening * (1 + rise), stableNpm / stiffnessNpm), SOFTEST, 1);
    const clamped = sound ? limit(scale(wanted, this.#softening), this.#maxN) : ZERO;
    const unbroken = scale(clamped, this.#ramp * this.#shake.share);
    if (sound) this.#shake.step(stepMs, at, unbroken);
    else this.#shake.forget();
    const goal = broken ? ZERO : unbroken;
    const mostChangeN = (FORCE_LIMITS.rateNps * Math.min(stepMs, LONGEST_TURN_MS)) / 1000;
    const near = distance(goal, this.force) <= mostChangeN;
    return (this.force = near ? goal : add(this.force, limit(sub(goal, this.force), mostChangeN)));
  }

  /** Has the next force rise from zero, even if it comes before the next turn. */
  rampAgain(): void {
    this.#ramp = 0;
  }

  /** Ends the force at once, for when no more turns may come. */
  cut(): void {
    [this.force, this.#ramp] = [ZERO, 0];
  }

  #racing(nowMs: number, at: Vec3): boolean {
    const mark = (this.#mark ??= { at, atMs: nowMs });
    const spanMs = Math.max(SPEED_OVER_MS, nowMs - mark.atMs);
    if (nowMs - mark.atMs >= SPEED_OVER_MS) this.#mark = { at, atMs: nowMs };
    return distance(at, mark.at) > (FORCE_LIMITS.speedMps * spanMs) / 1000;
  }
}

import { type Motion, turnBetween } from "../../schema/pose.ts";
import { addScaled, distance, length, sub, type Vec3, ZERO } from "../../schema/vector.ts";
import { STEP_S } from "../physics.ts";
import { fitsWire, type PathKnot, type Leg, MOST_KNOTS } from "./leg.ts";
import { between, type Path } from "./path.ts";

/** A path keeps this near to what the engine computed. */
const TOLERANCE_M = 0.004;
const TOLERANCE_RAD = 0.08;
/** Where in a span the fit is checked. The step before its end is checked too, since a contact shows there first. */
const PROBES = [0.25, 0.5, 0.75];
/** While the acceleration and the spin change this little in a step, the fit is checked only at every few steps. */
const COAST_MPS = 1e-3;
const COAST_RADPS = 0.3;
const COAST_STEPS = 6;
/** A body is at rest once it has been this slow for this many steps. Even a weak gravity turns it round sooner. */
const STILL_MPS = 0.01;
const STILL_RADPS = 0.1;
const STILL_STEPS = 30;
/** A landing changes the velocity this much more in one step than in the step before. Lift and drag change gently. */
const JOLT_MPS = 0.05;
const FIRST_JOLT_MPS = 0.3;
/** A step whose change of velocity stands out by this much has a knot at each end, or a curve could dip through the floor. */
const BOUNCE_MPS = 1;

/** Whether a change of velocity is a push from below, as a floor gives and a wall does not. */
const upwards = (change: Vec3): boolean => change.y > 0.7 * length(change);

/** Whether the body was pushed from below during a step. */
export const lands = (before: Motion, after: Motion): boolean => upwards(sub(after.velocity, before.velocity));

/** Turns an engine's steps into the legs that continue a path, with as few knots as keep to the tolerance. */
export class Tracer {
  /** The flight has come to rest, or has fallen out of the world. */
  ended = false;
  /** The steps since the last knot, which is the first of them. */
  #span: PathKnot[];
  #knots: PathKnot[] = [];
  #fromStep: number;
  #landStep: number | undefined;
  #change: Vec3 | undefined;
  #stillSteps = 0;

  /** The flight ends early if it falls below `floorM`. */
  constructor(
    path: Path,
    readonly floorM: number,
  ) {
    this.#span = [path.last];
    this.#fromStep = path.last.step;
    if (path.landS < Infinity) this.#landStep = Math.round(path.landS / STEP_S);
  }

  /** The step from which the next leg will go on. */
  get fromStep(): number {
    return this.#fromStep;
  }

  get last(): PathKnot {
    return this.#span.at(-1)!;
  }

  get tracedS(): number {
    return this.last.step * STEP_S;
  }

  /** When the body first lands, or `Infinity` until that has been traced. */
  get landS(): number {
    return (this.#landStep ?? Infinity) * STEP_S;
  }

  /** Whether the leg must be taken before another step is added. */
  get full(): boolean {
    return this.ended || this.#knots.length >= MOST_KNOTS - 1;
  }

  /** Takes the body's motion after the engine's next step, whether it is asleep, and a test of whether a bounce was no landing. */
  add(motion: Motion, asleep: boolean, glances?: () => boolean | undefined): void {
    this.ended = !fitsWire(motion);
    if (this.ended) return;
    const before = this.last;
    const { position, rotation, velocity, spin } = motion;
    const next = { position, rotation, velocity, spin, step: before.step + 1 };
    const change = sub(next.velocity, before.velocity);
    const jolted = change.y - (this.#change ?? ZERO).y > (this.#change ? JOLT_MPS : FIRST_JOLT_MPS);
    if (jolted && upwards(change) && !glances?.()) this.#landStep ??= before.step;
    const strayM = distance(next.position, addScaled(before.position, next.velocity, STEP_S));
    const jerkMps = distance(change, this.#change ?? ZERO);
    const coasts = strayM < TOLERANCE_M / 2 && jerkMps < COAST_MPS && distance(next.spin, before.spin) < COAST_RADPS;
    this.#change = change;
    const unchecked = coasts && this.#span.length % COAST_STEPS !== 0;
    if (jerkMps > BOUNCE_MPS || (!unchecked && !this.#fits(next))) this.#tie();
    this.#span.push(next);
    const slow = length(next.velocity) < STILL_MPS && length(next.spin) < STILL_RADPS;
    this.#stillSteps = slow ? this.#stillSteps + 1 : 0;
    this.ended = asleep || this.#stillSteps >= STILL_STEPS || next.position.y < this.floorM;
  }

  /** Returns what has been traced since the last leg. */
  take(): Leg {
    this.#tie();
    const leg = { fromStep: this.#fromStep, knots: this.#knots, landStep: this.#landStep, ends: this.ended };
    [this.#fromStep, this.#knots] = [this.last.step, []];
    return leg;
  }

  /** Makes the last step a knot. */
  #tie(): void {
    if (this.#span.length > 1) this.#knots.push(this.last);
    this.#span = [this.last];
  }

  #fits(next: PathKnot): boolean {
    const span = this.#span;
    if (span.length === 1) return true;
    return [...PROBES.map((share) => span[Math.floor(share * span.length)]!), this.last].every((truth) => {
      const { position, rotation } = between(span[0]!, next, truth.step);
      return (
        distance(position, truth.position) <= TOLERANCE_M &&
        length(turnBetween(rotation, truth.rotation)) <= TOLERANCE_RAD
      );
    });
  }
}

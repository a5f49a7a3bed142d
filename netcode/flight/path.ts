import { fromTurn, type Motion, multiply, type Quat, slerp, still, turnBetween } from "../../schema/pose.ts";
import { addScaled, distance, lerp, nearestOnSegment, scale, vec, type Vec3, ZERO } from "../../schema/vector.ts";
import { STEP_S } from "../physics.ts";
import type { PathKnot, Leg } from "./leg.ts";

/** `passesNear` takes the path as straight over this long. */
const CHORD_S = 0.2;
/** A hidden page receives legs and forgets none. This is 40 s of the densest path, which is more than anyone is behind. */
const MOST_PATH_KNOTS = 2400;

/** The weighted sum of the velocities at two knots and of the mean velocity between them. */
function mix(a: PathKnot, b: PathKnot, start: number, middle: number, end: number): Vec3 {
  const perS = 1 / ((b.step - a.step) * STEP_S);
  return vec(
    a.velocity.x * start + (b.position.x - a.position.x) * perS * middle + b.velocity.x * end,
    a.velocity.y * start + (b.position.y - a.position.y) * perS * middle + b.velocity.y * end,
    a.velocity.z * start + (b.position.z - a.position.z) * perS * middle + b.velocity.z * end,
  );
}

/**
 * The position at a step between two knots, on the cubic that has their positions and velocities. That is exact for a
 * ballistic arc. Knots one step apart have a contact between them, which a cubic would overshoot, so they are joined
 * by a line.
 */
function positionBetween(a: PathKnot, b: PathKnot, step: number): Vec3 {
  const steps = b.step - a.step;
  const k = (step - a.step) / steps;
  if (steps === 1) return lerp(a.position, b.position, k);
  return addScaled(a.position, mix(a, b, (1 - k) ** 2, k * (3 - 2 * k), k * (k - 1)), k * (steps * STEP_S));
}

function velocityBetween(a: PathKnot, b: PathKnot, step: number): Vec3 {
  const k = (step - a.step) / (b.step - a.step);
  return b.step - a.step === 1 ? a.velocity : mix(a, b, (1 - k) * (1 - 3 * k), 6 * k * (1 - k), k * (3 * k - 2));
}

/** The rotation of a body that has turned for `spanS` from a knot, a `share` of the way to the next. */
const spun = (a: PathKnot, b: PathKnot, share: number, spanS: number): Quat =>
  multiply(fromTurn(scale(lerp(a.spin, b.spin, share / 2), share * spanS)), a.rotation);

/** The whole motion at a step between two knots. */
export function between(a: PathKnot, b: PathKnot, step: number): Motion {
  const k = (step - a.step) / (b.step - a.step);
  const position = positionBetween(a, b, step);
  const velocity = velocityBetween(a, b, step);
  if (b.step - a.step === 1) return { position, rotation: slerp(a.rotation, b.rotation, k), velocity, spin: a.spin };
  const spanS = (b.step - a.step) * STEP_S;
  // A body may turn several times between knots, so its spin is integrated, and only the remainder is interpolated.
  const remainder = turnBetween(spun(a, b, 1, spanS), b.rotation);
  return {
    position,
    rotation: multiply(fromTurn(scale(remainder, k)), spun(a, b, k, spanS)),
    velocity,
    spin: lerp(a.spin, b.spin, k),
  };
}

/**
 * A flight as far as it has been published: its launch, and the knots that its owner has added leg by leg. Reading it
 * needs no physics engine. Times are flight times, in seconds from the launch.
 */
export class Path {
  /** Whether the last knot is where the flight ends. */
  ended = false;
  #knots: PathKnot[];
  #landStep = Infinity;
  /** The last answer of `at`, for which a frame asks many times. */
  #readS = NaN;
  #read: Motion | undefined;

  constructor(readonly launch: Motion) {
    this.#knots = [{ ...launch, step: 0 }];
  }

  /** The knots that have not been forgotten, in order. */
  get knots(): readonly PathKnot[] {
    return this.#knots;
  }

  get last(): PathKnot {
    return this.#knots[this.#knots.length - 1]!;
  }

  /** The earliest time that can still be read. */
  get startS(): number {
    return this.#knots[0]!.step * STEP_S;
  }

  /** How far it has been published. */
  get knownS(): number {
    return this.last.step * STEP_S;
  }

  /** The last moment before the body first lands, or the end if it never does. It is `Infinity` until that is known. */
  get landS(): number {
    return Math.min(this.#landStep * STEP_S, this.ended ? this.knownS : Infinity);
  }

  /** Continues the path, and replaces whatever it had after the leg's start. */
  add({ fromStep, knots, landStep, ends }: Leg): void {
    // A newcomer is not sent the legs that are long past, so their path starts after the gap.
    const kept = fromStep > this.last.step ? [] : this.#knots.filter(({ step }) => step <= fromStep);
    if (kept.length + knots.length > 0) this.#knots = [...kept, ...knots].slice(-MOST_PATH_KNOTS);
    this.#landStep = landStep ?? Infinity;
    this.ended = ends;
    this.#readS = NaN;
  }

  /** Drops the knots that are needed only before `flightS`, so that a flight of any length takes bounded memory. */
  forget(flightS: number): void {
    const first = this.#before(flightS / STEP_S);
    if (first === 0) return;
    this.#knots = this.#knots.slice(first);
    this.#readS = NaN;
  }

  /** Outside what is known, the body is at the nearer end of it. */
  at(flightS: number): Motion {
    if (flightS !== this.#readS) this.#read = this.#motionAt(flightS / STEP_S);
    this.#readS = flightS;
    return this.#read!;
  }

  /** The position of `at`, which alone costs far less. */
  positionAt(flightS: number): Vec3 {
    const step = flightS / STEP_S;
    const index = this.#before(step);
    const a = this.#knots[index]!;
    return index + 1 < this.#knots.length && step > a.step
      ? positionBetween(a, this.#knots[index + 1]!, step)
      : a.position;
  }

  /** The velocity of `at`, which alone costs far less. */
  velocityAt(flightS: number): Vec3 {
    const step = flightS / STEP_S;
    const index = this.#before(step);
    const a = this.#knots[index]!;
    if (index + 1 === this.#knots.length) return this.ended ? ZERO : a.velocity;
    return step > a.step ? velocityBetween(a, this.#knots[index + 1]!, step) : a.velocity;
  }

  /** Whether any known part of it comes within `reachM` of `point`, to a few centimetres. */
  passesNear(point: Vec3, reachM: number): boolean {
    // A knot is usually near enough, which spares working out the arcs.
    if (this.#knots.some(({ position }) => distance(position, point) <= reachM)) return true;
    let from = this.#knots[0]!;
    const near = (a: Vec3, b: Vec3): boolean => distance(nearestOnSegment(a, b, point), point) <= reachM;
    for (const to of this.#knots) {
      let before = from.position;
      for (let step = from.step + CHORD_S / STEP_S; step < to.step; step += CHORD_S / STEP_S) {
        const position = positionBetween(from, to, step);
        if (near(before, position)) return true;
        before = position;
      }
      if (near(before, to.position)) return true;
      from = to;
    }
    return false;
  }

  #motionAt(step: number): Motion {
    const index = this.#before(step);
    const a = this.#knots[index]!;
    const last = index + 1 === this.#knots.length;
    if (last && this.ended) return still(a);
    if (!last && step > a.step) return between(a, this.#knots[index + 1]!, step);
    return { position: a.position, rotation: a.rotation, velocity: a.velocity, spin: a.spin };
  }

  /** The index of the last knot at or before a step, or 0. */
  #before(step: number): number {
    let index = this.#knots.length - 1;
    while (index > 0 && !(this.#knots[index]!.step <= step + 1e-6)) index--;
    return index;
  }
}

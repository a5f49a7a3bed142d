import { blendPoses, fromTurn, type Motion, multiply, type Quat, still, turnBetween } from "../../schema/pose.ts";
import { addScaled, distance, lerp, nearestOnSegment, scale, sub, type Vec3 } from "../../schema/vector.ts";
import { STEP_S } from "../physics.ts";
import type { PathKnot, Leg } from "./leg.ts";

/** `passesNear` takes the path as straight over this long. */
const CHORD_S = 0.2;
/** A hidden page receives legs and forgets none. This is 40 s of the densest path, which is more than anyone is behind. */
const MOST_PATH_KNOTS = 2400;

/**
 * The motion at a step between two knots, on the cubic that has their positions and velocities. That is exact for a
 * ballistic arc. Knots one step apart have a contact between them, which a cubic would overshoot, so they are joined
 * by a line.
 */
export function between(a: PathKnot, b: PathKnot, step: number): Motion {
  const k = (step - a.step) / (b.step - a.step);
  if (b.step - a.step === 1) {
    const { position, rotation } = blendPoses(a, b, k);
    return { position, rotation, velocity: a.velocity, spin: a.spin };
  }
  const spanS = (b.step - a.step) * STEP_S;
  const mean = scale(sub(b.position, a.position), 1 / spanS);
  const mix = (start: number, middle: number, end: number): Vec3 =>
    addScaled(addScaled(scale(a.velocity, start), mean, middle), b.velocity, end);
  // A body may turn several times between knots, so its spin is integrated, and only the remainder is interpolated.
  const spun = (share: number): Quat =>
    multiply(fromTurn(scale(lerp(a.spin, b.spin, share / 2), share * spanS)), a.rotation);
  return {
    position: addScaled(a.position, mix((1 - k) ** 2, k * (3 - 2 * k), k * (k - 1)), k * spanS),
    rotation: multiply(fromTurn(scale(turnBetween(spun(1), b.rotation), k)), spun(k)),
    velocity: mix((1 - k) * (1 - 3 * k), 6 * k * (1 - k), k * (3 * k - 2)),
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

  constructor(readonly launch: Motion) {
    this.#knots = [{ ...launch, step: 0 }];
  }

  /** The knots that have not been forgotten, in order. */
  get knots(): readonly PathKnot[] {
    return this.#knots;
  }

  get last(): PathKnot {
    return this.#knots.at(-1)!;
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
  }

  /** Drops the knots that are needed only before `flightS`, so that a flight of any length takes bounded memory. */
  forget(flightS: number): void {
    const first = this.#before(flightS / STEP_S);
    if (first > 0) this.#knots = this.#knots.slice(first);
  }

  /** Outside what is known, the body is at the nearer end of it. */
  at(flightS: number): Motion {
    const step = flightS / STEP_S;
    const index = this.#before(step);
    const [a, b] = [this.#knots[index]!, this.#knots[index + 1]];
    if (!b && this.ended) return still(a);
    if (b && step > a.step) return between(a, b, step);
    return { position: a.position, rotation: a.rotation, velocity: a.velocity, spin: a.spin };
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
        const { position } = between(from, to, step);
        if (near(before, position)) return true;
        before = position;
      }
      if (near(before, to.position)) return true;
      from = to;
    }
    return false;
  }

  /** The index of the last knot at or before a step, or 0. */
  #before(step: number): number {
    const index = this.#knots.findLastIndex((knot) => knot.step <= step + 1e-6);
    return Math.max(0, index);
  }
}

// A leg is a stretch of a path as it crosses the wire: a string of 7-bit characters, in the codes of schema/bits.ts.
// The owner sends the first in its `release`, and each later one in an `extend`. Knots are at whole steps of 1/60 s.
//
// A leg starts with four unsigned codes: `fromStep`; 1 more than `landStep`, or 0; 1 if it `ends`; and its count of
// knots. Each knot is an unsigned code for the steps skipped, and four triples: velocity in cm/s, spin in 0.05 rad/s,
// rotation as `(x, y, z) / (1 + w)` in 1024ths, and position in 0.1 mm. Each is the change from the leg's knot before,
// or from 0. A position's change leaves out what the mean of the two velocities explains: their sum times the steps
// times 5/6, rounded halves up.
import { MalformedError, readerOf, textOf } from "../../schema/bits.ts";
import type { Motion } from "../../schema/pose.ts";
import { fromRodrigues, toRodrigues } from "../../schema/rodrigues.ts";
import { clamp, length, vec, type Vec3 } from "../../schema/vector.ts";

/** A body's motion at one physics step of its flight. The launch is step 0. */
export interface PathKnot extends Motion {
  readonly step: number;
}

export interface Leg {
  /** The step from which it continues the path. It replaces whatever came after that step. */
  fromStep: number;
  knots: PathKnot[];
  /** The last step before the body first lands, once that is known. Later legs repeat it for newcomers. */
  landStep?: number;
  /** The flight ends at the last knot. */
  ends: boolean;
}

export const MOST_KNOTS = 32;

/** The resolution of each of a knot's vectors: velocity, spin, rotation and position. */
const UNITS = [0.01, 0.05, 1 / 1024, 1e-4];
const [VELOCITY, SPIN, ROTATION, POSITION] = [0, 1, 2, 3];
/** Numbers are kept within this many units, so that the difference between one and its forecast fits a code. */
const MOST_UNITS = 1.2e8;

/** A knot's vectors, in whole units. */
type Units = number[][];

const unitsOf = ({ position, rotation, velocity, spin }: Motion): Units =>
  [velocity, spin, toRodrigues(rotation), position].map(({ x, y, z }, i) =>
    [x, y, z].map((value) => Math.round(value / UNITS[i]!)),
  );

/** Whether a motion can be written as a knot. An engine that has blown up gives ones that cannot. */
export const fitsWire = ({ position, rotation, velocity, spin }: Motion): boolean =>
  [velocity, spin, rotation, position].every((vector, i) => length(vector) / UNITS[i]! < MOST_UNITS);

/** What a number is coded against: its value at the knot before, from where a position moves on at the mean velocity. */
function forecast(units: Units, before: Units | undefined, steps: number, vector: number, axis: number): number {
  if (!before) return 0;
  // One unit of velocity covers 5/3 units of position in a step.
  const moved = vector === POSITION ? ((before[VELOCITY]![axis]! + units[VELOCITY]![axis]!) * steps * 5) / 6 : 0;
  return clamp(before[vector]![axis]! + Math.round(moved), -MOST_UNITS, MOST_UNITS);
}

export function writeLeg({ fromStep, knots, landStep, ends }: Leg): string {
  return textOf((writer) => {
    writer.unsigned(fromStep);
    writer.unsigned(landStep === undefined ? 0 : landStep + 1);
    writer.unsigned(Number(ends));
    writer.unsigned(knots.length);
    let step = fromStep;
    let before: Units | undefined;
    for (const knot of knots) {
      const [units, steps] = [unitsOf(knot), knot.step - step];
      writer.unsigned(steps - 1);
      units.forEach((vector, i) => {
        const change = (axis: number): number => vector[axis]! - forecast(units, before, steps, i, axis);
        writer.triple(change(0), change(1), change(2));
      });
      [step, before] = [knot.step, units];
    }
  });
}

/** Throws a `MalformedError` unless `writeLeg` could have made `text`. */
export function readLeg(text: string): Leg {
  const reader = readerOf(text);
  const [fromStep, landing, ends, count] = [reader.unsigned(), reader.unsigned(), reader.unsigned(), reader.unsigned()];
  if (count > MOST_KNOTS) throw new MalformedError("a leg has too many knots");
  let step = fromStep;
  let before: Units | undefined;
  const knots = Array.from({ length: count }, () => {
    const steps = reader.unsigned() + 1;
    const units: Units = [];
    for (let i = 0; i < UNITS.length; i++) {
      const vector = (units[i] = reader.triple());
      for (let axis = 0; axis < 3; axis++) vector[axis]! += forecast(units, before, steps, i, axis);
    }
    before = units;
    return knotOf((step += steps), units);
  });
  const landStep = landing === 0 ? undefined : landing - 1;
  if (!reader.done || (landStep ?? step) > step) throw new MalformedError("a leg goes on past its last knot");
  return { fromStep, knots, landStep, ends: ends > 0 };
}

function knotOf(step: number, units: Units): PathKnot {
  const vector = (i: number): Vec3 =>
    vec(units[i]![0]! * UNITS[i]!, units[i]![1]! * UNITS[i]!, units[i]![2]! * UNITS[i]!);
  const rotation = fromRodrigues(vector(ROTATION));
  return { step, position: vector(POSITION), rotation, velocity: vector(VELOCITY), spin: vector(SPIN) };
}

// A leg is a stretch of a path as it crosses the wire: a string of 7-bit characters. docs/protocol.md has the layout.
import { BitReader, BitWriter, MalformedError, unzigzag, zigzag } from "../../schema/bits.ts";
import type { Motion } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";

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
/** A knot takes about 20 characters, and under 90 at the farthest and fastest that the wire allows. */
export const LONGEST_LEG = 3000;

/** The resolution of each of a knot's numbers: position, rotation, velocity and spin. */
const UNITS = [1e-4, 1e-4, 1e-4, 1e-3, 1e-3, 1e-3, 1e-3, 0.01, 0.01, 0.01, 0.05, 0.05, 0.05];
/** Numbers are kept within this many units, so that the difference of two fits a code. */
const MOST_UNITS = 1.2e8;
const ORDER = 6;

function numbersOf({ position: p, rotation: q, velocity: v, spin: w }: Motion): number[] {
  return [p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z];
}

/** Whether a motion can be written as a knot. An engine that has blown up gives ones that cannot. */
export const fitsWire = (motion: Motion): boolean =>
  numbersOf(motion).every((value, i) => Math.abs(value / UNITS[i]!) < MOST_UNITS);

export function writeLeg({ fromStep, knots, landStep, ends }: Leg): string {
  const writer = new BitWriter(7);
  writer.unsigned(fromStep);
  writer.unsigned(landStep === undefined ? 0 : landStep + 1);
  writer.unsigned(Number(ends));
  writer.unsigned(knots.length);
  let [step, before] = [fromStep, UNITS.map(() => 0)];
  for (const knot of knots) {
    const units = numbersOf(knot).map((value, i) => Math.round(value / UNITS[i]!));
    writer.unsigned(knot.step - step - 1);
    units.forEach((value, i) => writer.unsigned(zigzag(value - before[i]!), ORDER));
    [step, before] = [knot.step, units];
  }
  return String.fromCharCode(...writer.finish());
}

/** Throws a `MalformedError` unless `writeLeg` could have made `text`. */
export function readLeg(text: string): Leg {
  const characters = Array.from(text, (character) => character.charCodeAt(0));
  if (characters.some((code) => code > 127)) throw new MalformedError("a leg has a character of over 7 bits");
  const reader = new BitReader(characters, 7);
  const [fromStep, landing, ends, count] = [reader.unsigned(), reader.unsigned(), reader.unsigned(), reader.unsigned()];
  if (count > MOST_KNOTS) throw new MalformedError("a leg has too many knots");
  let [step, units] = [fromStep, UNITS.map(() => 0)];
  const knots = Array.from({ length: count }, () => {
    step += reader.unsigned() + 1;
    units = units.map((value) => value + unzigzag(reader.unsigned(ORDER)));
    return knotOf(step, units);
  });
  const landStep = landing === 0 ? undefined : landing - 1;
  if (!reader.done || (landStep ?? step) > step) throw new MalformedError("a leg goes on past its last knot");
  return { fromStep, knots, landStep, ends: ends > 0 };
}

function knotOf(step: number, units: number[]): PathKnot {
  const value = (i: number): number => units[i]! * UNITS[i]!;
  const size = Math.hypot(value(3), value(4), value(5), value(6));
  if (Math.abs(size - 1) > 0.01) throw new MalformedError("a knot's rotation is not a unit quaternion");
  return {
    step,
    position: vec(value(0), value(1), value(2)),
    rotation: { x: value(3) / size, y: value(4) / size, z: value(5) / size, w: value(6) / size },
    velocity: vec(value(7), value(8), value(9)),
    spin: vec(value(10), value(11), value(12)),
  };
}

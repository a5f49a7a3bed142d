// A body's rotation, velocity and spin as one string of 7-bit characters. As ten fields of a schema they would be most
// of every patch in a room with many bodies.
//
// The string is three triples: the rotation as `(x, y, z) / (1 + w)` in 65,000ths, the velocity in mm/s, and the spin
// in thousandths of a radian a second. A triple is a width of 5 bits, and then three numbers of that many bits, in the
// order 0, -1, 1, -2, 2.
import { type BitWriter, readerOf, textOf } from "./bits.ts";
import type { Motion } from "./pose.ts";
import { fromRodrigues, toRodrigues } from "./rodrigues.ts";
import { clamp, vec, type Vec3, ZERO } from "./vector.ts";

type Attitude = Omit<Motion, "position">;

/** Steps in one unit. A rotation is exact to 0.003 degrees, and a velocity to 1 mm/s. */
const ROTATION_STEPS = 65_000;
const SPEED_STEPS = 1000;
const MOST_STEPS = 2 ** 26;

const inSteps = (value: number, steps: number): number => clamp(Math.round(value * steps), -MOST_STEPS, MOST_STEPS);

function writeVector(bits: BitWriter, { x, y, z }: Vec3, steps: number): void {
  bits.triple(inSteps(x, steps), inSteps(y, steps), inSteps(z, steps));
}

export function writeAttitude({ rotation, velocity, spin }: Attitude): string {
  return textOf((bits) => {
    writeVector(bits, toRodrigues(rotation), ROTATION_STEPS);
    writeVector(bits, velocity, SPEED_STEPS);
    writeVector(bits, spin, SPEED_STEPS);
  });
}

/** An empty string, which a new body has, is unrotated and still. */
export function readAttitude(text: string): Attitude {
  const bits = readerOf(text);
  const read = (steps: number): Vec3 => {
    if (bits.done) return ZERO;
    const [x, y, z] = bits.triple();
    return vec(x / steps, y / steps, z / steps);
  };
  return { rotation: fromRodrigues(read(ROTATION_STEPS)), velocity: read(SPEED_STEPS), spin: read(SPEED_STEPS) };
}

import { LagroomError, quote } from "../core/error.ts";
import { blendPoses, type Pose } from "./pose.ts";
import { fromRodrigues, toRodrigues } from "./rodrigues.ts";
import { clamp, lerp, vec, type Vec3 } from "./vector.ts";

/** No packed number is larger than this. */
export const PACKED_LIMIT = 2 ** 24;
/** No sample holds more numbers than this. */
export const MOST_VALUES = 64;

/** How one value is quantised into whole numbers, and interpolated between two samples. */
export interface Field<T> {
  size: number;
  pack(value: T, into: number[]): void;
  unpack(packed: ArrayLike<number>, at: number): T;
  /** `k` above 1 extrapolates. */
  blend(a: T, b: T, k: number): T;
}

/** A kind of timed sample that a player or the server streams, such as an avatar or a car's controls. */
export interface Track<T> {
  id: number;
  size: number;
  /** Where in the packed numbers each pose's position starts. The server keeps those inside the world. */
  positionsAt: number[];
  pack(value: T): number[];
  unpack(packed: ArrayLike<number>): T;
  blend(a: T, b: T, k: number): T;
}

const whole = (value: number): number => clamp(Math.round(value), -PACKED_LIMIT, PACKED_LIMIT) | 0;

function checkStep(step: number): void {
  if (step > 0 && Number.isFinite(step)) return;
  throw new LagroomError(`A field's step is ${quote(step)}. Give the positive number to round to, such as 0.001.`);
}

function scalar(step: number): Field<number> {
  checkStep(step);
  return {
    size: 1,
    pack: (value, into) => void into.push(whole(value / step)),
    unpack: (packed, at) => packed[at]! * step,
    blend: (a, b, k) => a + (b - a) * k,
  };
}

function vector(step: number): Field<Vec3> {
  checkStep(step);
  return {
    size: 3,
    pack: ({ x, y, z }, into) => void into.push(whole(x / step), whole(y / step), whole(z / step)),
    unpack: (packed, at) => vec(packed[at]! * step, packed[at + 1]! * step, packed[at + 2]! * step),
    blend: lerp,
  };
}

const stepwise = <T>(a: T, b: T, k: number): T => (k < 1 ? a : b);
const integer: Field<number> = { ...scalar(1), blend: stepwise };
const flag: Field<boolean> = {
  size: 1,
  pack: (value, into) => void into.push(value ? 1 : 0),
  unpack: (packed, at) => packed[at] === 1,
  blend: stepwise,
};

/** A position in steps of 1 mm, so it is off by at most 0.87 mm. */
export const position = vector(0.001);
/** With this step a rotation errs by at most 0.2 degrees. */
const rodrigues = vector(1 / 1024);

const pose: Field<Pose> = {
  size: 6,
  pack(value, into) {
    position.pack(value.position, into);
    rodrigues.pack(toRodrigues(value.rotation), into);
  },
  unpack: (packed, at) => ({
    position: position.unpack(packed, at),
    rotation: fromRodrigues(rodrigues.unpack(packed, at + 3)),
  }),
  blend: blendPoses,
};

/** The fields that a track can hold. `scalar` and `vector` take the step to which they are rounded. */
export const field = { scalar, vector, integer, flag, pose };

/** Track 0 is the avatar's, and those from 15 on belong to carried and thrown bodies. */
const LAST_GAME_TRACK = 14;
export const GAME_TRACKS = `from 1 to ${LAST_GAME_TRACK}`;
export const isGameTrack = (id: unknown): boolean =>
  typeof id === "number" && Number.isInteger(id) && id >= 1 && id <= LAST_GAME_TRACK;

type Fields<T> = { [Key in keyof T]: Field<T[Key]> };

/** A game's own tracks take the ids from 1 to 14, and hold at most 64 numbers. */
export function defineTrack<T extends object>(id: number, fields: Fields<T>): Track<T> {
  if (!isGameTrack(id))
    throw new LagroomError(
      `A track's id is ${quote(id)}. Give a whole number ${GAME_TRACKS}: the others are Lagroom's.`,
    );
  for (const [name, part] of Object.entries<Partial<Field<unknown>> | undefined>(fields ?? {})) {
    if (part?.pack) continue;
    throw new LagroomError(
      `${quote(name)} of track ${id} is not a field. Give one such as field.pose or field.scalar(0.01).`,
    );
  }
  const track = defineReservedTrack(id, fields ?? {});
  if (track.size >= 1 && track.size <= MOST_VALUES) return track;
  throw new LagroomError(`Track ${id} holds ${track.size} numbers. Give it from 1 to ${MOST_VALUES}.`);
}

/** Defines one of Lagroom's own tracks, whose ids games cannot take. */
export function defineReservedTrack<T extends object>(id: number, fields: Fields<T>): Track<T> {
  let size = 0;
  const parts = Object.entries<Field<unknown>>(fields).map(([name, part]) => {
    size += part.size;
    return { key: name as keyof T, part, at: size - part.size };
  });
  const build = (valueOf: (entry: (typeof parts)[number]) => unknown): T => {
    const value: Partial<Record<keyof T, unknown>> = {};
    for (const entry of parts) value[entry.key] = valueOf(entry);
    return value as T;
  };
  return {
    id,
    size,
    positionsAt: parts.filter(({ part }) => part === pose).map(({ at }) => at),
    pack(value) {
      const packed: number[] = [];
      for (const { key, part } of parts) part.pack(value[key], packed);
      return packed;
    },
    unpack: (packed) => build(({ part, at }) => part.unpack(packed, at)),
    blend: (a, b, k) => build(({ key, part }) => part.blend(a[key], b[key], k)),
  };
}

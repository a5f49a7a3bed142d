// Acts as bytes, in one message with the frame of samples that they belong to. Reading an act also checks its shape.
//
// A message starts with a flag, which says that a busy room may leave it for its tick. Each part then starts with a
// byte: 0 for a frame, which follows its length, or the act's place in `CODECS`, from 1. An act's fields follow in the
// order given there. Numbers are big-endian, and lengths have 16 bits. A flag or a choice is a byte, and so is the mark
// before an optional field. Vectors and rotations are 32-bit floats, and text is UTF-8 after its length.
import { MalformedError } from "./bits.ts";
import type { Act } from "./messages.ts";
import { IDENTITY, type Motion, ORIGIN, type Pose, type Quat, still } from "./pose.ts";
import { HANDS } from "./tracks.ts";
import { vec, type Vec3, ZERO } from "./vector.ts";

/** An act, or a frame of samples. The server takes the parts of a message in order. */
export type ActPart = Act | Uint8Array;

const MOST_PARTS = 32;
/** A knot of a path takes about 17 characters, and under 90 at the farthest and fastest that the wire allows. */
export const LONGEST_LEG = 3000;
const LONGEST_ID = 64;
/** No coordinate of a position, a velocity or a spin is larger than this. */
const MOST_REAL = 1e4;
/** Colyseus closes a connection that sends a message of over 4 KB. */
const FULL_BYTES = 4000;

/** Every message is written here, or copied here to be read. It has room for an act beyond a full message. */
const bytes = new Uint8Array(4 * FULL_BYTES);
const view = new DataView(bytes.buffer);
let [at, end] = [0, 0];
/** What is wrong with the first value of the act being read that is out of its range. */
let fault: string | undefined;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Moves on by `size` bytes, and returns where they start. */
function take(size: number): number {
  if (at + size > end) throw new MalformedError("the message ends in the middle of an act");
  return (at += size) - size;
}

/** Notes a value that is out of range, or NaN. The parts after it can still be read. */
function within(value: number, least: number, most: number): number {
  if (!(value >= least && value <= most)) fault ??= `${value} is not between ${least} and ${most}`;
  return value;
}

interface Codec<T> {
  write(value: T): void;
  read(): T;
}

const choice = <T>(choices: readonly T[]): Codec<T> => ({
  write: (value) => view.setUint8(take(1), choices.indexOf(value)),
  read() {
    const index = bytes[take(1)]!;
    if (index >= choices.length) throw new MalformedError(`there is no choice ${index}`);
    return choices[index]!;
  },
});

const integer = (least: number): Codec<number> => ({
  write: (value) => view.setInt32(take(4), value),
  read: () => within(view.getInt32(take(4)), least, Infinity),
});

const number = (least: number, most: number): Codec<number> => ({
  write: (value) => view.setFloat64(take(8), value),
  read: () => within(view.getFloat64(take(8)), least, most),
});

const text = (longest: number): Codec<string> => ({
  write(value) {
    const start = take(2);
    const { written } = encoder.encodeInto(value, bytes.subarray(at));
    view.setUint16(start, written);
    take(written);
  },
  read() {
    const value = decoder.decode(bytes.subarray(take(view.getUint16(take(2))), at));
    within(value.length, 0, longest);
    return value;
  },
});

const writeReals = (...values: number[]): void => values.forEach((value) => view.setFloat32(take(4), value));
const readReal = (): number => within(view.getFloat32(take(4)), -MOST_REAL, MOST_REAL);

const vector: Codec<Vec3> = {
  write: ({ x, y, z }) => writeReals(x, y, z),
  read: () => vec(readReal(), readReal(), readReal()),
};

const rotation: Codec<Quat> = {
  write: ({ x, y, z, w }) => writeReals(x, y, z, w),
  read() {
    const read = { x: readReal(), y: readReal(), z: readReal(), w: readReal() };
    within(Math.hypot(read.x, read.y, read.z, read.w), 0.99, 1.01);
    return read;
  },
};

const flag = choice([false, true]);

const optional = <T>(codec: Codec<T>): Codec<T | undefined> => ({
  write(value) {
    flag.write(value !== undefined);
    if (value !== undefined) codec.write(value);
  },
  read: () => (flag.read() ? codec.read() : undefined),
});

/** The fields go in the order in which they are given. `blank` makes the object that they are read into. */
function record<T extends object>(
  codecs: { [Key in keyof Required<T>]: Codec<T[Key]> },
  blank = (): object => ({}),
): Codec<T> {
  const keys = Object.keys(codecs) as (keyof T)[];
  const parts = keys.map((key) => codecs[key]);
  return {
    write: (value) => keys.forEach((key, i) => parts[i]!.write(value[key])),
    read() {
      const value = blank() as T;
      for (let i = 0; i < keys.length; i++) value[keys[i]!] = parts[i]!.read();
      return value;
    },
  };
}

/** A field that takes no bytes, since the act's type settles it. */
const fixed = <const T>(value: T): Codec<T> => ({ write() {}, read: () => value });

const id = text(LONGEST_ID);
const hand = choice(HANDS);
const pose = record<Pose>({ position: vector, rotation }, () => ({ position: ZERO, rotation: IDENTITY }));
const motion = record<Motion>({ position: vector, rotation, velocity: vector, spin: vector }, () => still(ORIGIN));
const leg = optional(text(LONGEST_LEG));
const speedMps = number(0, MOST_REAL);
const someMs = optional(number(0, Number.MAX_VALUE));
const flightS = number(-1, 1e7);
const named = { body: id, act: integer(1) };
const head = { ...named, tenure: integer(-Infinity), after: optional(record(named)), atMs: someMs };
const interception = { ...head, hand, flightS, landed: flag };
const launch = { motion, streamed: flag, leg, untracked: optional(flag), other: optional(id) };
const unheld = { ...head, ...launch, agoMs: someMs, flightS: optional(flightS) };

type FieldOf<Union> = Union extends unknown ? keyof Union : never;

/** Acts of every type are read into one shape of object, which the engine reads much faster than nine. */
const blankAct = (): Record<FieldOf<Act>, undefined> => ({
  type: undefined,
  body: undefined,
  act: undefined,
  tenure: undefined,
  after: undefined,
  atMs: undefined,
  hand: undefined,
  flightS: undefined,
  landed: undefined,
  offset: undefined,
  streamed: undefined,
  second: undefined,
  motion: undefined,
  leg: undefined,
  untracked: undefined,
  other: undefined,
  speedMps: undefined,
  agoMs: undefined,
  socket: undefined,
  position: undefined,
  pose: undefined,
  aboard: undefined,
});
const act = <T extends Act>(codecs: Parameters<typeof record<T>>[0]): Codec<T> => record(codecs, blankAct);

const CODECS: { [Type in Act["type"]]: Codec<Act & { type: Type }> } = {
  grab: act({ type: fixed("grab"), ...interception, offset: pose, streamed: flag }),
  regrip: act({ type: fixed("regrip"), ...head, hand, offset: pose, second: optional(vector) }),
  strike: act({ type: fixed("strike"), ...interception, ...launch, speedMps, agoMs: number(0, 500) }),
  release: act({ type: fixed("release"), ...unheld }),
  insert: act({ type: fixed("insert"), ...head, socket: id, flightS: fixed(0), landed: fixed(false) }),
  push: act({ type: fixed("push"), ...unheld }),
  meet: act({ type: fixed("meet"), ...head, other: id, position: vector, speedMps, agoMs: someMs }),
  extend: act({ type: fixed("extend"), ...head, leg }),
  rest: act({ type: fixed("rest"), ...head, pose, agoMs: someMs, aboard: optional(record({ platform: id, pose })) }),
};
const kind = choice(["frame", ...(Object.keys(CODECS) as Act["type"][])] as const);

function writePart(part: ActPart): void {
  if (part instanceof Uint8Array) {
    kind.write("frame");
    view.setUint16(take(2), part.length);
    bytes.set(part, take(part.length));
  } else {
    kind.write(part.type);
    (CODECS[part.type] as Codec<Act>).write(part);
  }
}

/** Whether the server may leave a message for its next tick. */
export const mayWait = (message: Uint8Array): boolean => message[0] === 1;

/** Returns as few messages as the server allows. */
export function writeActs(parts: readonly ActPart[], waits = false): Uint8Array[] {
  const messages: Uint8Array[] = [];
  for (let next = 0; next < parts.length;) {
    [at, end] = [0, bytes.length];
    flag.write(waits);
    let [length, frames] = [0, 0];
    for (const part of parts.slice(next, next + MOST_PARTS)) {
      writePart(part);
      if (part instanceof Uint8Array) frames++;
      if (length > 0 && (at > FULL_BYTES || frames > 1)) break;
      length = at;
      next++;
    }
    messages.push(bytes.slice(0, length));
  }
  return messages;
}

/**
 * Throws `MalformedError` if the parts cannot be told apart. An act with a value out of range is left out, and `faults`
 * says why. It must not cost the frame, on which later ones may be coded. A frame is returned unread.
 */
export function readActs(message: Uint8Array): { parts: ActPart[]; faults: string[] } {
  if (message.length > bytes.length) throw new MalformedError("the message is too long");
  [at, end] = [0, message.length];
  bytes.set(message);
  flag.read();
  const parts: ActPart[] = [];
  const faults: string[] = [];
  for (let frames = 0; at < end;) {
    const type = kind.read();
    if (type === "frame") frames++;
    if (parts.length + faults.length === MOST_PARTS || frames > 1)
      throw new MalformedError("a message has too many parts");
    fault = undefined;
    const part = type === "frame" ? message.subarray(take(view.getUint16(take(2))), at) : CODECS[type].read();
    if (fault) faults.push(fault);
    else parts.push(part);
  }
  return { parts, faults };
}

// One sample as bits: whole, which makes it a key, or as its difference from a base that the reader already has.
// docs/protocol.md has the format.
import { type BitReader, type BitWriter, MalformedError, unzigzag, zigzag } from "./bits.ts";
import { BUTTONS_AT, TIERS } from "./tiers.ts";
import { MOST_VALUES, PACKED_LIMIT } from "./track.ts";

export interface Sample {
  /** 0 is the server. Upstream it is always 0, since the server knows who is sending. */
  seat: number;
  track: number;
  /** Room time, not negative. It travels rounded to a quarter of a millisecond. */
  timeMs: number;
  values: number[];
}

/** A sample as it travels. One in a tier above 0 is an avatar's, and `coarsen` has rounded its values. */
export interface TieredSample extends Sample {
  tier: number;
}

const TICKS_PER_MS = 4;
/** A key's time is sent as two numbers, above and below this many ticks. A longer gap from the base makes a key. */
const TICK_SPLIT = 2 ** 20;
const MOST_TRACKS = 4096;
export const AVATAR_TRACK = 0;
const GAP_ORDER = 9;
/** A group's width takes four bits, and the largest stands for a width that holds any difference. */
const ESCAPE = 15;
const WIDEST = 27;
const ZEROS = Array<number>(MOST_VALUES).fill(0);

export const zeros = (length: number): number[] => ZEROS.slice(0, length);

/** One number for a seat's track. */
export const channelOf = (seat: number, track: number): number => (track << 8) | seat;

const ticksOf = (timeMs: number): number => Math.round(timeMs * TICKS_PER_MS);

/** Rounds a time as the wire rounds it. */
export const roundTime = (timeMs: number): number => ticksOf(timeMs) / TICKS_PER_MS;

/** Divides by 2 to the power of `shift`, and rounds halves up. */
const steps = (value: number, shift: number): number => (value + ((1 << shift) >> 1)) >> shift;

/** Numbers go in threes, which keeps a vector together. An avatar's buttons and marks are a pair between its vectors. */
const groupEnd = (track: number, at: number, length: number): number =>
  Math.min(length, at + (at === BUTTONS_AT && track === AVATAR_TRACK ? 2 : 3));

/** An avatar's sample as a tier carries it. */
export function coarsen({ seat, track, timeMs, values }: Sample, tier: number): TieredSample {
  const { shifts } = TIERS[tier]!;
  const rounded = values.map((value, i) => steps(value, shifts[i] ?? 0) << (shifts[i] ?? 0));
  return { seat, track, timeMs, values: rounded, tier };
}

export function canFollow(sample: Sample, base: Sample): boolean {
  const gap = ticksOf(sample.timeMs) - ticksOf(base.timeMs);
  return gap >= 0 && gap < TICK_SPLIT && sample.values.length === base.values.length;
}

/** Writes all but the seat and the tier. `canFollow` must hold of the base. */
export function writeSample(bits: BitWriter, { track, timeMs, values, tier }: TieredSample, base?: Sample): void {
  const ticks = ticksOf(timeMs);
  bits.unsigned(track);
  if (base) bits.unsigned(ticks - ticksOf(base.timeMs), GAP_ORDER);
  else {
    bits.unsigned(Math.floor(ticks / TICK_SPLIT));
    bits.bits(ticks % TICK_SPLIT, 20);
    bits.unsigned(values.length);
  }
  const from = base?.values ?? ZEROS;
  const { shifts } = TIERS[tier]!;
  for (let at = 0; at < values.length;) {
    const size = groupEnd(track, at, values.length) - at;
    const shift = shifts[at] ?? 0;
    const a = zigzag((values[at]! >> shift) - steps(from[at]!, shift));
    const b = size > 1 ? zigzag((values[at + 1]! >> shift) - steps(from[at + 1]!, shift)) : 0;
    const c = size > 2 ? zigzag((values[at + 2]! >> shift) - steps(from[at + 2]!, shift)) : 0;
    const code = Math.min(ESCAPE, 32 - Math.clz32(a | b | c));
    const width = code === ESCAPE ? WIDEST : code;
    bits.bits(code, 4);
    bits.bits(a, width);
    if (size > 1) bits.bits(b, width);
    if (size > 2) bits.bits(c, width);
    at += size;
  }
  bits.align();
}

export function readTrack(bits: BitReader): number {
  const track = bits.unsigned();
  if (track >= MOST_TRACKS) throw new MalformedError(`there is no track ${track}`);
  return track;
}

/** Reads what follows the track. It takes over the values of the base, and changes them. */
export function readSample(bits: BitReader, seat: number, track: number, tier: number, base?: Sample): TieredSample {
  if (tier >= (track === AVATAR_TRACK ? TIERS.length : 1))
    throw new MalformedError(`track ${track} has no tier ${tier}`);
  const ticks = base ? ticksOf(base.timeMs) + bits.unsigned(GAP_ORDER) : bits.unsigned() * TICK_SPLIT + bits.bits(20);
  const length = base ? base.values.length : bits.unsigned();
  if (length > MOST_VALUES) throw new MalformedError(`a sample has ${length} values`);
  const values = base ? base.values : zeros(length);
  const { shifts } = TIERS[tier]!;
  for (let at = 0; at < length;) {
    const end = groupEnd(track, at, length);
    const shift = shifts[at] ?? 0;
    const code = bits.bits(4);
    for (const width = code === ESCAPE ? WIDEST : code; at < end; at++) {
      const value = (steps(values[at]!, shift) + unzigzag(bits.bits(width))) << shift;
      if (value > PACKED_LIMIT || value < -PACKED_LIMIT) throw new MalformedError("a value is too large");
      values[at] = value;
    }
  }
  bits.align();
  return { seat, track, timeMs: ticks / TICKS_PER_MS, values, tier };
}

// Timed samples over a reliable connection. A track's first sample is sent whole, as a key, and each later one as its
// difference from a straight line through the two before. docs/protocol.md has the format.
import { BitReader, BitWriter, MalformedError, unzigzag, type Width, zigzag } from "./bits.ts";
import { MOST_VALUES, PACKED_LIMIT } from "./track.ts";

export interface Sample {
  /** 0 is the server. Upstream it is always 0, since the server knows who is sending. */
  seat: number;
  track: number;
  /** Room time, not negative. It travels rounded to a quarter of a millisecond. */
  timeMs: number;
  values: number[];
}

const TICKS_PER_MS = 4;
/** A key's time is sent as two numbers, above and below this many ticks. A longer gap makes a key. */
const TICK_SPLIT = 2 ** 20;
const MOST_SEATS = 256;
const MOST_TRACKS = 4096;
const KEY_ORDER = 8;
const GAP_ORDER = 4;

/** Rounds a time as the wire rounds it. */
export const roundTime = (timeMs: number): number => Math.round(timeMs * TICKS_PER_MS) / TICKS_PER_MS;

/** For each value: itself, its last step, and about four times the size of its recent residuals. */
const LAST = 0;
const STEP = 1;
const SPREAD = 2;
const STRIDE = 3;

/** What both ends remember of one seat's track. A busy server finds it out of cache, so it is kept in one small array. */
class Predictor {
  gap = 0;
  readonly #memory: Int32Array;

  constructor(
    public ticks: number,
    values: number[],
  ) {
    this.#memory = new Int32Array(STRIDE * values.length);
    values.forEach((value, i) => (this.#memory[STRIDE * i + LAST] = value));
  }

  get values(): number[] {
    return Array.from({ length: this.#memory.length / STRIDE }, (_, i) => this.#memory[STRIDE * i + LAST]!);
  }

  write(bits: BitWriter, gap: number, values: number[]): void {
    const memory = this.#memory;
    const ratio = this.#advance(gap);
    for (let i = 0, at = 0; at < memory.length; i++, at += STRIDE) {
      const residual = zigzag(values[i]! - expected(memory, at, ratio));
      bits.unsigned(residual, orderOf(memory, at));
      learn(memory, at, values[i]!, residual);
    }
  }

  read(bits: BitReader, gap: number): number[] {
    const memory = this.#memory;
    const ratio = this.#advance(gap);
    const values = new Array<number>(memory.length / STRIDE);
    for (let i = 0, at = 0; at < memory.length; i++, at += STRIDE) {
      const residual = bits.unsigned(orderOf(memory, at));
      learn(memory, at, (values[i] = checked(expected(memory, at, ratio) + unzigzag(residual))), residual);
    }
    return values;
  }

  /** Returns the ratio of this time step to the last, by which the last change is extrapolated. */
  #advance(gap: number): number {
    const ratio = this.gap > 0 && gap <= 4 * this.gap ? gap / this.gap : 0;
    this.gap = gap;
    this.ticks += gap;
    return ratio;
  }
}

function expected(memory: Int32Array, at: number, ratio: number): number {
  return (memory[at + LAST]! + Math.floor(memory[at + STEP]! * ratio + 0.5)) | 0;
}

function orderOf(memory: Int32Array, at: number): number {
  return 28 - Math.clz32(memory[at + SPREAD]! | 8);
}

function learn(memory: Int32Array, at: number, value: number, residual: number): void {
  const spread = memory[at + SPREAD]!;
  memory[at + STEP] = value - memory[at + LAST]!;
  memory[at + LAST] = value;
  memory[at + SPREAD] = ((spread * 3) >> 2) + Math.min(residual, 2 * spread + 8, 1023);
}

function checked(value: number): number {
  if (value > PACKED_LIMIT || value < -PACKED_LIMIT) throw new MalformedError("a value is too large");
  return value;
}

const keyOf = (seat: number, track: number): number => track * MOST_SEATS + seat;

export class StreamWriter {
  readonly #predictors = new Map<number, Predictor>();
  readonly #bits: BitWriter;

  constructor(width: Width) {
    this.#bits = new BitWriter(width);
  }

  write(samples: readonly Sample[]): number[] {
    const bits = this.#bits;
    let lastTicks = -1;
    for (const { seat, track, timeMs, values } of samples) {
      const ticks = Math.round(timeMs * TICKS_PER_MS);
      const known = this.#predictors.get(keyOf(seat, track));
      const gap = known ? ticks - known.ticks : -1;
      bits.unsigned(seat);
      bits.unsigned(track);
      if (!known || gap < 0 || gap >= TICK_SPLIT) {
        bits.bits(1, 1);
        bits.unsigned(Math.floor(ticks / TICK_SPLIT));
        bits.bits(ticks % TICK_SPLIT, 20);
        bits.unsigned(values.length);
        for (const value of values) bits.unsigned(zigzag(value), KEY_ORDER);
        this.#predictors.set(keyOf(seat, track), new Predictor(ticks, values));
      } else {
        bits.bits(ticks === lastTicks ? 1 : 0, 2);
        if (ticks !== lastTicks) bits.unsigned(zigzag(gap - known.gap), GAP_ORDER);
        known.write(bits, gap, values);
      }
      lastTicks = ticks;
    }
    return bits.finish();
  }

  /** Starts again, so that a new reader can follow. Returns each track's last sample. */
  restart(): Sample[] {
    const last = [...this.#predictors].map(([key, { ticks, values }]) => ({
      seat: key % MOST_SEATS,
      track: Math.floor(key / MOST_SEATS),
      timeMs: ticks / TICKS_PER_MS,
      values,
    }));
    this.#predictors.clear();
    return last;
  }
}

export class StreamReader {
  readonly #predictors = new Map<number, Predictor>();

  constructor(readonly width: Width) {}

  /** Throws `MalformedError`, after which only keys can be trusted: start a new reader. */
  read(units: ArrayLike<number>): Sample[] {
    const bits = new BitReader(units, this.width);
    const samples: Sample[] = [];
    let lastTicks = -1;
    while (!bits.done) {
      const seat = bits.unsigned();
      const track = bits.unsigned();
      if (seat >= MOST_SEATS || track >= MOST_TRACKS) throw new MalformedError(`no seat ${seat} has a track ${track}`);
      const key = keyOf(seat, track);
      let known = this.#predictors.get(key);
      let values: number[];
      if (bits.bits(1)) {
        this.#predictors.set(key, (known = readKey(bits)));
        values = known.values;
      } else {
        if (!known) throw new MalformedError("a track does not start with a key");
        const gap = bits.bits(1) ? lastTicks - known.ticks : known.gap + unzigzag(bits.unsigned(GAP_ORDER));
        if (gap < 0) throw new MalformedError("a sample is older than the one before it");
        values = known.read(bits, gap);
      }
      lastTicks = known.ticks;
      samples.push({ seat, track, timeMs: lastTicks / TICKS_PER_MS, values });
    }
    return samples;
  }
}

function readKey(bits: BitReader): Predictor {
  const ticks = bits.unsigned() * TICK_SPLIT + bits.bits(20);
  const length = bits.unsigned();
  if (length > MOST_VALUES) throw new MalformedError(`a sample has ${length} values`);
  return new Predictor(
    ticks,
    Array.from({ length }, () => checked(unzigzag(bits.unsigned(KEY_ORDER)))),
  );
}

// Timed samples over a reliable connection. A track's first sample is sent whole, as a key, and each later one as its
// difference from a straight line through the two before. docs/protocol.md has the format.
import { BitReader, BitWriter, MalformedError, unzigzag, type Width, zigzag } from "./bits.ts";
import { PACKED_LIMIT } from "./track.ts";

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
const MOST_VALUES = 64;
const KEY_ORDER = 8;
const GAP_ORDER = 4;

/** A time as it will arrive. */
export const roundTime = (timeMs: number): number => Math.round(timeMs * TICKS_PER_MS) / TICKS_PER_MS;

/** What both ends remember of one seat's track. */
class Predictor {
  gap = 0;
  #before: number[];
  /** For each value, about four times the size of its recent residuals. */
  readonly #spread: number[];

  constructor(
    public ticks: number,
    public values: number[],
  ) {
    this.#before = values;
    this.#spread = values.map(() => 0);
  }

  /** How many of the last step the next one is expected to be. */
  ratio(gap: number): number {
    return this.gap > 0 && gap <= 4 * this.gap ? gap / this.gap : 0;
  }

  expected(i: number, ratio: number): number {
    const last = this.values[i]!;
    return (last + Math.round((last - this.#before[i]!) * ratio)) | 0;
  }

  order(i: number): number {
    return Math.max(0, 28 - Math.clz32(this.#spread[i]!));
  }

  learn(i: number, residual: number): void {
    const spread = this.#spread[i]!;
    this.#spread[i] = ((spread * 3) >> 2) + Math.min(residual, 2 * spread + 8, 1023);
  }

  advance(gap: number, values: number[]): void {
    this.#before = this.values;
    this.values = values;
    this.gap = gap;
    this.ticks += gap;
  }
}

const keyOf = (seat: number, track: number): number => track * MOST_SEATS + seat;

export class StreamWriter {
  readonly #predictors = new Map<number, Predictor>();
  readonly #bits: BitWriter;

  constructor(width: Width) {
    this.#bits = new BitWriter(width);
  }

  /** The samples' `values` are kept, and must not be changed afterwards. */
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
        const ratio = known.ratio(gap);
        for (let i = 0; i < values.length; i++) {
          const residual = zigzag(values[i]! - known.expected(i, ratio));
          bits.unsigned(residual, known.order(i));
          known.learn(i, residual);
        }
        known.advance(gap, values);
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
      const { ticks, values } = bits.bits(1) ? this.#readKey(bits, key) : this.#readStep(bits, key, lastTicks);
      for (const value of values) if (Math.abs(value) > PACKED_LIMIT) throw new MalformedError("a value is too large");
      samples.push({ seat, track, timeMs: ticks / TICKS_PER_MS, values });
      lastTicks = ticks;
    }
    return samples;
  }

  #readKey(bits: BitReader, key: number): Predictor {
    const ticks = bits.unsigned() * TICK_SPLIT + bits.bits(20);
    const length = bits.unsigned();
    if (length > MOST_VALUES) throw new MalformedError(`a sample has ${length} values`);
    const predictor = new Predictor(
      ticks,
      Array.from({ length }, () => unzigzag(bits.unsigned(KEY_ORDER))),
    );
    this.#predictors.set(key, predictor);
    return predictor;
  }

  #readStep(bits: BitReader, key: number, lastTicks: number): Predictor {
    const known = this.#predictors.get(key);
    if (!known) throw new MalformedError("a track does not start with a key");
    const gap = bits.bits(1) ? lastTicks - known.ticks : known.gap + unzigzag(bits.unsigned(GAP_ORDER));
    if (gap < 0) throw new MalformedError("a sample is older than the one before it");
    const ratio = known.ratio(gap);
    const values = known.values.slice();
    for (let i = 0; i < values.length; i++) {
      const residual = bits.unsigned(known.order(i));
      values[i] = known.expected(i, ratio) + unzigzag(residual);
      known.learn(i, residual);
    }
    known.advance(gap, values);
    return known;
  }
}

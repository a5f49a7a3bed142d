/** A frame that no writer of ours could have made. */
export class MalformedError extends Error {
  override name = "MalformedError";
}

/** Bits in each unit: 8 for bytes, and 7 for a schema string, whose characters then take one byte each. */
export type Width = 7 | 8;

/** No code has this many bits after its zeros, so every number is a small integer. */
const MOST_BITS = 30;

/** Writes bits, most significant first, into a buffer that the caller has made large enough. */
export class BitWriter {
  /** How many whole units have been written. */
  length = 0;
  #held = 0;
  #heldBits = 0;

  constructor(
    readonly width: Width,
    readonly units: Uint8Array,
  ) {}

  bits(value: number, count: number): void {
    if (count > 16) {
      this.bits(value >>> 16, count - 16);
      this.bits(value & 0xffff, 16);
      return;
    }
    const held = (this.#held << count) | value;
    let left = this.#heldBits + count;
    const { units, width } = this;
    while (left >= width) units[this.length++] = (held >>> (left -= width)) & ((1 << width) - 1);
    this.#held = held & ((1 << left) - 1);
    this.#heldBits = left;
  }

  /** An exponential-Golomb code of the given order: small numbers take few bits. */
  unsigned(value: number, order = 0): void {
    const shifted = value + (1 << order);
    const count = 32 - Math.clz32(shifted);
    this.bits(0, count - 1 - order);
    this.bits(shifted, count);
  }

  /** Three signed numbers, each below 2^30, after five bits that give the width of all three. */
  triple(x: number, y: number, z: number): void {
    const width = 32 - Math.clz32(zigzag(x) | zigzag(y) | zigzag(z));
    this.bits(width, 5);
    this.bits(zigzag(x), width);
    this.bits(zigzag(y), width);
    this.bits(zigzag(z), width);
  }

  /** Pads the last unit with zeros. */
  align(): void {
    this.bits(0, (this.width - this.#heldBits) % this.width);
  }
}

export class BitReader {
  #next = 0;
  #held = 0;
  #heldBits = 0;

  constructor(
    readonly units: ArrayLike<number>,
    readonly width: Width,
  ) {}

  /** True when only padding is left. */
  get done(): boolean {
    return this.#next >= this.units.length && this.#held === 0;
  }

  bits(count: number): number {
    if (count > 16) return (this.bits(count - 16) << 16) | this.bits(16);
    let held = this.#held;
    let left = this.#heldBits - count;
    for (; left < 0; left += this.width) {
      if (this.#next >= this.units.length) throw new MalformedError("the frame ends in the middle of a sample");
      held = (held << this.width) | this.units[this.#next++]!;
    }
    this.#held = held & ((1 << left) - 1);
    this.#heldBits = left;
    return held >>> left;
  }

  unsigned(order = 0): number {
    let count = order;
    while (this.bits(1) === 0) if (++count >= MOST_BITS) throw new MalformedError("a number is too large");
    return ((1 << count) | this.bits(count)) - (1 << order);
  }

  triple(): [number, number, number] {
    const width = this.bits(5);
    return [unzigzag(this.bits(width)), unzigzag(this.bits(width)), unzigzag(this.bits(width))];
  }

  /** Skips the rest of the unit. */
  align(): void {
    this.#held = this.#heldBits = 0;
  }
}

/**
 * Strings are written here, since a writer that was also given lists would store every byte through V8's slow path.
 * The longest is a leg of 32 knots, at about 2000 characters.
 */
const characters = new Uint8Array(8192);

/** Returns the bits that `write` gives as a string of 7-bit characters, padded with zeros. */
export function textOf(write: (bits: BitWriter) => void): string {
  const bits = new BitWriter(7, characters);
  write(bits);
  bits.align();
  return Reflect.apply(String.fromCharCode, undefined, characters.subarray(0, bits.length)) as string;
}

/** Reads a string of 7-bit characters. */
export function readerOf(text: string): BitReader {
  const codes: number[] = [];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 127) throw new MalformedError("a character has over 7 bits");
    codes.push(code);
  }
  return new BitReader(codes, 7);
}

export const zigzag = (value: number): number => (value << 1) ^ (value >> 31);
export const unzigzag = (value: number): number => (value >>> 1) ^ -(value & 1);

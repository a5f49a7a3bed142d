/** A frame that no writer of ours could have made. */
export class MalformedError extends Error {
  override name = "MalformedError";
}

/** Bits in each unit of a frame: 8 for bytes, and 7 for a schema string, whose characters then take one byte each. */
export type Width = 7 | 8;

const MOST_BITS = 30;

export class BitWriter {
  #units: number[] = [];
  #held = 0;
  #heldBits = 0;

  constructor(readonly width: Width) {}

  bits(value: number, count: number): void {
    if (count > 16) {
      this.bits(value >>> 16, count - 16);
      this.bits(value & 0xffff, 16);
      return;
    }
    this.#held = (this.#held << count) | value;
    for (this.#heldBits += count; this.#heldBits >= this.width; this.#held &= (1 << this.#heldBits) - 1) {
      this.#heldBits -= this.width;
      this.#units.push(this.#held >>> this.#heldBits);
    }
  }

  /** An exponential-Golomb code of the given order: small numbers take few bits. */
  unsigned(value: number, order = 0): void {
    const shifted = value + (1 << order);
    const count = 32 - Math.clz32(shifted);
    this.bits(0, count - 1 - order);
    this.bits(shifted, count);
  }

  /** Pads with zeros, and starts the next frame. */
  finish(): number[] {
    if (this.#heldBits > 0) this.bits(0, this.width - this.#heldBits);
    const units = this.#units;
    this.#units = [];
    return units;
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
    while (this.#heldBits < count) this.#fill();
    this.#heldBits -= count;
    const value = this.#held >>> this.#heldBits;
    this.#held &= (1 << this.#heldBits) - 1;
    return value;
  }

  unsigned(order = 0): number {
    let zeros = 0;
    while (this.#held === 0) {
      zeros += this.#heldBits;
      this.#heldBits = 0;
      this.#fill();
    }
    const significant = 32 - Math.clz32(this.#held);
    zeros += this.#heldBits - significant;
    this.#heldBits = significant;
    if (zeros + order >= MOST_BITS) throw new MalformedError("a number is too large");
    return this.bits(zeros + order + 1) - (1 << order);
  }

  #fill(): void {
    if (this.#next >= this.units.length) throw new MalformedError("the frame ends in the middle of a sample");
    this.#held = (this.#held << this.width) | this.units[this.#next++]!;
    this.#heldBits += this.width;
  }
}

export const zigzag = (value: number): number => (value << 1) ^ (value >> 31);
export const unzigzag = (value: number): number => (value >>> 1) ^ -(value & 1);

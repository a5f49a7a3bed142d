/** A frame that no writer of ours could have made. */
export class MalformedError extends Error {
  override name = "MalformedError";
}

/** Bits in each unit of a frame: 8 for bytes, and 7 for a schema string, whose characters then take one byte each. */
export type Width = 7 | 8;

/** Both ends hold up to this many bits in one small integer, so that most codes cost a shift and no loop. */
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
    if (this.#heldBits + count > MOST_BITS) this.#drain();
    this.#held = (this.#held << count) | value;
    this.#heldBits += count;
  }

  /** An exponential-Golomb code of the given order: small numbers take few bits. */
  unsigned(value: number, order = 0): void {
    const shifted = value + (1 << order);
    const count = 32 - Math.clz32(shifted);
    const zeros = count - 1 - order;
    if (zeros + count <= 16) return this.bits(shifted, zeros + count);
    this.bits(0, zeros);
    this.bits(shifted, count);
  }

  /** Pads with zeros, and starts the next frame. */
  finish(): number[] {
    this.bits(0, (this.width - (this.#heldBits % this.width)) % this.width);
    this.#drain();
    const units = this.#units;
    this.#units = [];
    return units;
  }

  #drain(): void {
    const { width } = this;
    let left = this.#heldBits;
    while (left >= width) this.#units.push((this.#held >>> (left -= width)) & ((1 << width) - 1));
    this.#held &= (1 << left) - 1;
    this.#heldBits = left;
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
    return this.#next >= this.units.length && this.#held === 0 && this.#heldBits < this.width;
  }

  bits(count: number): number {
    if (count > 16) return (this.bits(count - 16) << 16) | this.bits(16);
    while (this.#heldBits < count) this.#fill();
    return this.#take(this.#heldBits - count);
  }

  unsigned(order = 0): number {
    // A code has as many bits after its leading 1 as it has zeros before it, plus its order.
    const left = 2 * (32 - Math.clz32(this.#held)) - this.#heldBits - order - 1;
    return (left >= 0 ? this.#take(left) : this.#long(order)) - (1 << order);
  }

  /** A code that goes on past the bits that are held. */
  #long(order: number): number {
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
    return this.bits(zeros + order + 1);
  }

  /** Takes all but the last `left` of the held bits. */
  #take(left: number): number {
    const value = this.#held >>> left;
    this.#held &= (1 << left) - 1;
    this.#heldBits = left;
    return value;
  }

  #fill(): void {
    const { units, width } = this;
    if (this.#next >= units.length) throw new MalformedError("the frame ends in the middle of a sample");
    do {
      this.#held = (this.#held << width) | units[this.#next++]!;
      this.#heldBits += width;
    } while (this.#heldBits + width <= MOST_BITS && this.#next < units.length);
  }
}

export const zigzag = (value: number): number => (value << 1) ^ (value >> 31);
export const unzigzag = (value: number): number => (value >>> 1) ^ -(value & 1);

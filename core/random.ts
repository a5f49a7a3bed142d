import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { LagroomError, quote } from "./error.ts";

/** A seeded stream of random numbers. */
export class Random {
  readonly #name: string;
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number | string) {
    if (typeof seed !== "string" && !Number.isFinite(seed))
      throw new LagroomError(`The seed is ${quote(seed)}. Give a number or a string.`);
    this.#name = String(seed);
    // The generator takes one 32-bit seed, so the text is hashed with FNV-1a.
    let hash = 0x811c9dc5;
    for (const char of this.#name) hash = Math.imul(hash ^ char.charCodeAt(0), 0x01000193);
    this.#generator = xoroshiro128plus(hash);
    // The generator's first outputs are close to its seed, so they are discarded.
    for (let i = 0; i < 8; i++) this.#generator.next();
  }

  /** A stream of its own, which depends on the seed and the label but not on what has been drawn. */
  fork(label: number | string): Random {
    return new Random(`${this.#name}/${label}`);
  }

  /** Uniform from `min` up to, but not including, `max`. */
  uniform(min = 0, max = 1): number {
    return min + (max - min) * uniformFloat64(this.#generator);
  }

  normal(sd = 1): number {
    return sd * Math.sqrt(2 * this.exponential(1)) * Math.cos(this.uniform(0, 2 * Math.PI));
  }

  exponential(mean: number): number {
    return -mean * Math.log(1 - this.uniform());
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, rank: this.uniform() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }
}

import type { Undo } from "../events.ts";
import { requirePart } from "./missing.ts";

type Method = (...args: never[]) => unknown;

/** Stands in for a method of one object, and leaves its class alone. */
export class Shadow<T extends object, K extends keyof T> {
  /** While this is false the stand-in must pass every call on: it may still be called, by what was laid over it. */
  active = false;
  readonly target: T;
  readonly #name: K;
  readonly #prototype: T;
  /** The object's own method, if it had one. */
  #covered: T[K] | undefined;
  #standIn: T[K] | undefined;

  /** It throws if the object has no such method, unless the stand-in `adds` one. */
  constructor(target: T, name: K, { adds = false } = {}) {
    requirePart(adds || typeof target[name] === "function", `the method ${String(name)} of ${target.constructor.name}`);
    this.target = target;
    this.#name = name;
    this.#prototype = Object.getPrototypeOf(target) as T;
  }

  /** The class's method is looked up each time, since `simulateLatency` may swap it at any time. */
  get original(): NonNullable<T[K]> {
    return (this.#covered ?? this.#prototype[this.#name])!;
  }

  cover(standIn: T[K]): void {
    this.active = true;
    if (this.#standIn) return;
    this.#covered = Object.hasOwn(this.target, this.#name) ? this.target[this.#name] : undefined;
    this.target[this.#name] = this.#standIn = standIn;
  }

  /** Gives the object its method back, unless someone else has wrapped the stand-in since. */
  lift(): void {
    this.active = false;
    if (!this.#standIn || this.target[this.#name] !== this.#standIn) return;
    this.#standIn = undefined;
    if (this.#covered) this.target[this.#name] = this.#covered;
    else Reflect.deleteProperty(this.target, this.#name);
  }
}

/** Replaces a method of one object, until `lift` is called. */
export function shadow<T extends object, K extends keyof T>(
  target: T,
  name: K,
  replacement: T[K],
): { original: NonNullable<T[K]>; lift: Undo } {
  const layer = new Shadow(target, name);
  const original: Method = (...args) => (layer.original as Method).apply(target, args);
  const standIn: Method = (...args) => (layer.active ? (replacement as Method) : original).apply(target, args);
  layer.cover(standIn as T[K]);
  return { original: original as NonNullable<T[K]>, lift: () => layer.lift() };
}

/** Undoes a change. */
export type Restore = () => void;

/**
 * Replaces a method on one object, and leaves its class alone. `original` looks the class's method up at each call,
 * since `simulateLatency` may swap it at any time.
 */
export function shadow<T extends object, K extends keyof T>(
  target: T,
  name: K,
  replacement: T[K],
): { original: NonNullable<T[K]>; restore: Restore } {
  const own = Object.hasOwn(target, name) ? { [name]: target[name] } : undefined;
  const source = (own ?? Object.getPrototypeOf(target)) as Record<K, (...args: unknown[]) => unknown>;
  target[name] = replacement;
  return {
    original: ((...args: unknown[]) => source[name].apply(target, args)) as NonNullable<T[K]>,
    restore: () => void (own ? Object.assign(target, own) : Reflect.deleteProperty(target, name)),
  };
}

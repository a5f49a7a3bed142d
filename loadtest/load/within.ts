import { LagroomError } from "../../core/error.ts";

/** Settles as `promise` does, or rejects with `message` once the time is up. */
export function within<T>(limitMs: number, promise: Promise<T>, message: string): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new LagroomError(message)), limitMs);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

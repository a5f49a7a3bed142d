// Code loads in real time, even when it has been imported before. Virtual time stands still meanwhile, or a busy machine
// would change what happens in it.

/** The loads that are under way. */
export const loads = new Set<Promise<unknown>>();

/** Notes a load until it settles. It must not wait on a timer, since virtual timers wait on it. */
export function loading<T>(load: Promise<T>): Promise<T> {
  const noted = Promise.resolve(load).finally(() => loads.delete(noted));
  loads.add(noted);
  return noted;
}

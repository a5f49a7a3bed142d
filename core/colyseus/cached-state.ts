import { logger, type Room } from "@colyseus/core";
import { requirePart } from "./missing.ts";

export type Json = Record<string, unknown>;

/**
 * Filters the state that `devMode` caches for a restart. Call it from `onCacheRoom`: Colyseus turns the state into JSON
 * straight after that hook, so `toJSON` is replaced for that one call.
 */
export function filterCachedState(room: Room, filter: (state: Json) => Json): void {
  const state = room.state as { toJSON?(): Json } | undefined;
  if (!state?.toJSON) return;
  const value = (): Json => {
    delete state.toJSON;
    return filter(state.toJSON!());
  };
  Object.defineProperty(state, "toJSON", { configurable: true, value });
  Promise.resolve()
    .then(() => requirePart(state.toJSON !== value, "devMode to read the state straight after onCacheRoom"))
    .catch((error: unknown) => logger.error(error));
}

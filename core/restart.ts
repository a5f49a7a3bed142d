import { type Client, isDevMode, type Room } from "@colyseus/core";
import { filterCachedState, type Json } from "./colyseus/cached-state.ts";

interface Part {
  save(): unknown;
  restore?(saved: unknown): void;
}

/** What `onCacheRoom` returns. It lasts only from one run of a development server to the next. */
interface Cache {
  lagroomRestart: 1;
  /** What the room's own `onCacheRoom` returned. */
  own: unknown;
  /** Each client's join options, by session id. */
  joins: [string, unknown][];
  parts: Record<string, unknown>;
}

const restarts = new WeakMap<Room, Restart>();

/**
 * Carries a room's plugins through a restart under Colyseus's `devMode`. Colyseus creates the room again, restores its
 * state, and has each client that reconnects join afresh, with no options.
 */
export class Restart {
  readonly #room: Room;
  readonly #parts = new Map<string, Part>();
  readonly #filters: ((state: Json) => Json)[] = [];
  /** Each client's join options, by session id. */
  #joins = new Map<string, unknown>();

  private constructor(room: Room) {
    this.#room = room;
    const { onCacheRoom, onRestoreRoom } = room;
    room.onCacheRoom = () => this.#save(onCacheRoom?.call(room));
    room.onRestoreRoom = (cache?: Cache) => {
      if (cache?.lagroomRestart !== 1) return onRestoreRoom?.call(room, cache);
      this.#joins = new Map(cache.joins);
      for (const [name, part] of this.#parts) if (name in cache.parts) part.restore?.(cache.parts[name]);
      return onRestoreRoom?.call(room, cache.own);
    };
  }

  /** Undefined outside `devMode`, where the room is left alone. */
  static of(room: Room): Restart | undefined {
    if (isDevMode && !restarts.has(room)) restarts.set(room, new Restart(room));
    return restarts.get(room);
  }

  /** What `save` returns goes through JSON to `restore`, which runs before the room's `onRestoreRoom`. */
  keep<Saved>(name: string, save: () => Saved, restore?: (saved: Saved) => void): void {
    this.#parts.set(name, { save, restore });
  }

  /** Chooses what Colyseus may restore of the state. It replaces each object that it restores with a new one. */
  filterState(filter: (state: Json) => Json): void {
    this.#filters.push(filter);
  }

  /** Remembers a client's join options. Those of a client from before the restart are filled in again. */
  join({ sessionId }: Client, options: unknown): void {
    if (typeof options === "object" && options !== null)
      this.#joins.set(sessionId, Object.assign(options, this.#joins.get(sessionId)));
  }

  /** Changes the options with which a client will join after the restart. */
  amendJoin({ sessionId }: Client, change: Json): void {
    this.#joins.set(sessionId, { ...(this.#joins.get(sessionId) as Json | undefined), ...change });
  }

  #save(own: unknown): Cache {
    const { clients } = this.#room;
    const parts = Object.fromEntries([...this.#parts].map(([name, part]) => [name, part.save()]));
    filterCachedState(this.#room, (state) => this.#filters.reduce((json, filter) => filter(json), state));
    const joins = clients.map(({ sessionId }): [string, unknown] => [sessionId, this.#joins.get(sessionId)]);
    return { lagroomRestart: 1, own, joins, parts };
  }
}

import { type Room, RoomPlugin } from "@colyseus/core";
import { requirePart } from "./missing.ts";

// A field of each instance would hide the accessor below, and no plugin would ever be attached.
requirePart(!Object.hasOwn(new (class extends RoomPlugin {})(), "room"), "RoomPlugin.room as a plain assignment");

/**
 * Colyseus has no hook for a plugin getting its room: it only assigns `plugin.room`. This intercepts that. The accessor
 * is on the prototype, since one on each instance would make V8 keep all of its fields in a slow dictionary.
 */
export function interceptRoom<Plugin extends RoomPlugin>(
  prototype: Plugin,
  accessor: { get(this: Plugin): Room | undefined; set(this: Plugin, room: Room): void },
): void {
  Object.defineProperty(prototype, "room", accessor);
}

import type { Room } from "@colyseus/core";

/** A room's plugin of that name, under whatever key the room lists it. */
export function pluginOf<Plugin extends { pluginName: string }>(
  room: Room,
  name: Plugin["pluginName"],
): Plugin | undefined {
  return Object.values<Plugin>(room.plugins ?? {}).find(({ pluginName }) => pluginName === name);
}

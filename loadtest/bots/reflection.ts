import { type Decoder, TypeContext } from "@colyseus/schema";
import type { Room } from "@colyseus/sdk";
import { GameState } from "../../schema/game.ts";

/**
 * The SDK builds the state's classes anew at each join, and Colyseus lists for ever those that extend another. A process
 * that plays bots would grow with every one, so this takes them off the list. Only encoders read it.
 */
export function forgetReflection(room: Room): void {
  // These are the real classes, which a server in this process still needs.
  if (room.state instanceof GameState) return;
  const { decoder } = room.serializer as { decoder?: Decoder };
  for (const reflected of decoder?.context.schemas.keys() ?? []) TypeContext.inheritedTypes.delete(reflected);
}

import type { Room } from "@colyseus/core";
import { Restart } from "../../core/restart.ts";
import type { MotionPlugin } from "../../plugins/motion/plugin.ts";
import type { Bots } from "./bots.ts";

/**
 * Under `devMode`, brings a game's room back in its lobby, with its people in their seats. A trial cannot go on, since
 * most of it is outside the state.
 */
export function resumeInLobby(room: Room, motion: MotionPlugin, bots: Bots): void {
  const restart = Restart.of(room);
  restart?.filterState(({ trial }) => ({ trial }));
  restart?.keep("game", () => {
    for (const client of room.clients) {
      // The bots end with the process, and Colyseus keeps no seat for a client without a token.
      if (bots.has(client)) client.reconnectionToken = "";
      const seat = motion.playerOf(client)?.seat;
      restart.amendJoin(client, { seat, spectate: seat === undefined });
    }
  });
}

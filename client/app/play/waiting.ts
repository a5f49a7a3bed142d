// The words for whom a room is waiting for.
import type { GameClient } from "../../net/game.ts";
import type { GameView, PlayerView } from "../../net/view.ts";
import { clock, nameOf } from "../../three/kit/words.ts";

const isConnected = ({ session }: GameClient, seat: number): boolean =>
  session.players.some((player) => player.seat === seat && player.connected);

/** A few words for the lobby's list of players. */
export function statusOf(client: GameClient, { seat, away, ready }: PlayerView): string {
  if (!isConnected(client, seat)) return "disconnected";
  if (away) return "away";
  if (client.state.outOfPlace.includes(seat)) return "out of place";
  return ready ? "ready" : "not ready";
}

/**
 * A sentence for each player who is missing, or who holds up the start by standing in the wrong place. A seat whose
 * outage may be `planned` is not called missing.
 */
export function awaited(client: GameClient, view: GameView, planned: (seat: number) => boolean): string[] {
  const { keptUntilMs, outOfPlace } = client.state;
  if (outOfPlace.length === 0 && client.session.players.every(({ connected }) => connected)) return [];
  return view.players.flatMap(({ seat, bot }) => {
    const name = nameOf(view, seat);
    if (!isConnected(client, seat) && seat !== view.seat) {
      if (planned(seat)) return [];
      const leftS = Math.ceil(((keptUntilMs.get(String(seat)) ?? 0) - view.nowMs) / 1000);
      return `Waiting for ${name} to reconnect. Their seat is kept for ${clock(leftS)}.`;
    }
    if (!outOfPlace.includes(seat) || bot) return [];
    return seat === view.seat
      ? "You are out of place. Step back to where you started, or choose Back to my place in the menu."
      : `Waiting for ${name}, who is out of place.`;
  });
}

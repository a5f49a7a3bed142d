// What a game tells its players about the netcodes. It draws nothing, so tests can run it without a browser.
import type { Netcode } from "../../../schema/game.ts";
import type { Meter } from "../../net/effects/meter.ts";
import type { GameView } from "../../net/view.ts";

export interface NetcodeGuide<View extends GameView = GameView> {
  /** What to watch for on a slow network under each netcode, in one line. */
  watchFor: Record<Netcode, string>;
  /** Makes the meters whose sentences the result and Stats show. They should show each netcode's cost too. */
  meters(): Meter<View, string>[];
}

/** Such as "4 mm", "8 cm" or "2.9 m". */
export function lengthOf(metres: number): string {
  if (metres < 0.02) return `${Math.round(metres * 1000)}\u00a0mm`;
  return metres < 0.995 ? `${Math.round(metres * 100)}\u00a0cm` : `${metres.toFixed(1)}\u00a0m`;
}

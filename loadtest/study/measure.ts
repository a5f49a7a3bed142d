import type { GameView } from "../../client/net/view.ts";
import type { Measure } from "../../study/server/inbox.ts";
import { type GameKit, unclaim } from "../../gamekit/bots/kit.ts";

/** Measures people's trials just as the bots' are measured. */
export function measureWith(kit: GameKit): Measure {
  return ({ result, room, shown }) => {
    const frames = shown.map(({ frames, refused }) => {
      const played = (frames as GameView[]).filter(({ phase }) => phase === "playing");
      unclaim(played, refused);
      return played;
    });
    return kit.measure({ result, room, frames });
  };
}

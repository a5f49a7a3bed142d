import type { GameView } from "../../client/net/view.ts";
import type { Measure } from "../../rooms/study/inbox.ts";
import type { GameKit } from "../games/kit.ts";

/** Measures people's trials just as the bots' are measured. */
export function measureWith(kit: GameKit): Measure {
  return ({ result, room, shown }) => {
    const frames = shown.map(({ frames, refused }) => {
      const played = (frames as GameView[]).filter(({ phase }) => phase === "playing");
      for (const { bodies } of played)
        for (const body of bodies) if (refused.includes(body.claim ?? NaN)) body.holder = 0;
      return played;
    });
    return kit.measure({ result, room, frames });
  };
}

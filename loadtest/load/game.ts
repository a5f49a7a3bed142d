import type { GameView } from "../../client/net/view.ts";
import { drive } from "../../gamekit/bots/drive.ts";
import type { Game } from "../../gamekit/game.ts";
import { loadKit } from "../games/index.ts";
import type { BotScript } from "./script.ts";

/** Plays a game, trial after trial. The first seat keeps its room's score. */
export async function gameScript(game: Game): Promise<BotScript> {
  const kit = await loadKit(game);
  return async (room, { seat, random, count, fail }) => {
    let playing = false;
    const keepScore = ({ phase, result, drops = 0 }: GameView & { drops?: number }): void => {
      if (playing && result) {
        count("trials");
        count("completed", Number(result.completed));
        count("drops", drops);
      }
      playing = phase === "playing";
    };
    const onFrame = seat === 1 ? keepScore : undefined;
    drive(await kit.open(room), kit.bot(random), { phase: random.uniform(), onError: fail, onFrame });
  };
}

import type { GameView } from "../../client/net/view.ts";
import type { Random } from "../../core/random.ts";
import type { GameRoom } from "../room/room.ts";
import type { TrialFields, TrialResult } from "../room/trials.ts";
import type { Bot } from "./bot.ts";

/** Everything that was drawn in one trial. */
export interface TrialRecord<View extends GameView = GameView> {
  /** The server's own account. */
  result: TrialResult;
  /** By seat, from 0: each frame from the start to the results. A grab that was refused has no holder. */
  frames: View[][];
  room: GameRoom;
}

/** Takes the holder out of the frames that showed a grab which the server then refused. */
export function unclaim(frames: GameView[], refused: number[]): void {
  for (const { bodies } of frames) for (const body of bodies) if (refused.includes(body.claim ?? NaN)) body.holder = 0;
}

/** What simulations and load tests need of a game. Each file beside this one exports one as its default. */
export interface GameKit<View extends GameView = GameView> {
  /** The names of its bots' skill levels, the usual one first. Default: there is just one. */
  skills?: readonly string[];
  bot(random: Random, skill?: string): Bot<View>;
  /** The trial's fields, worked out in the same way for any netcode. */
  measure(record: TrialRecord<View>): TrialFields;
}

import type { Contests } from "../../client/net/contests.ts";
import type { GameClient } from "../../client/net/game.ts";
import { ANSWER, type Answer } from "../../schema/contest.ts";

/** The server forgives a reported time that is this much too short, on any link. */
const SHAVED_MS = 70;

/** Changes the arrival times that a game's client passes to `approach`. */
const foreseeing =
  (change: (inMs: number) => number) =>
  (contests: Contests): void => {
    const approach = contests.approach.bind(contests);
    contests.approach = (id, inMs) => approach(id, change(inMs));
  };

/** Ways in which a client can depart from the game's own use of its contests. The bot plays as always. */
const CONDUCTS = {
  "no lead": foreseeing(() => Infinity),
  "half lead": foreseeing((inMs) => 2 * inMs),
  /** Asks for the right of way as soon as the player is near, on course or not. */
  feint: foreseeing(() => 0),
  lie({ session: { outbox } }: Contests): void {
    const send = outbox.send.bind(outbox);
    outbox.send = (type, payload) => {
      const answer = payload as Answer;
      const timed = type === ANSWER && answer.reactionMs !== undefined;
      send(type, timed ? { ...answer, reactionMs: Math.max(0, answer.reactionMs! - SHAVED_MS) } : payload);
    };
  },
  /** Leaves every round to the rival, who then plays each to its end. */
  abstain(contests: Contests): void {
    contests.approach = contests.claim = () => undefined;
  },
};
export type Conduct = keyof typeof CONDUCTS;

export function adopt(client: GameClient, conducts: Conduct[] = []): void {
  for (const conduct of conducts) CONDUCTS[conduct]((client as unknown as { contests: Contests }).contests);
}

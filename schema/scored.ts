import { type SchemaType, t } from "@colyseus/schema";
import { GameState } from "./game.ts";

/** How long a scored trial lasts. The papers of Cubes and Balloon both used this time. */
export const PLAY_S = 30;

/** What balloon and cubes share: players score against each other for a fixed time. */
export const ScoredState = GameState.extend(
  {
    /** By seat, from 0. */
    scores: t.array("uint16"),
    /** By round, where all race for the same things: who won it and their reaction, each 0 if there is none. */
    winners: t.array("uint8"),
    winningMs: t.array("uint16"),
    /** Gives every client the same targets. */
    seed: t.uint32().default(0),
  },
  "LagroomScored",
);
export type ScoredState = SchemaType<typeof ScoredState>;

/** Each seat's part of all that was scored. With no score, the parts are equal. */
export function sharesOf(scores: number[]): number[] {
  const total = scores.reduce((sum, score) => sum + score, 0);
  return scores.map((score) => (total > 0 ? score / total : 1 / scores.length));
}

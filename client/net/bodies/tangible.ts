import type { Physics } from "../../../netcode/physics.ts";
import type { Hand } from "../../../schema/tracks.ts";
import type { Session } from "../session.ts";

/** What a player's controls ask of `Bodies`. */
export interface Tangible {
  readonly physics?: Physics | undefined;
  wouldGrab(hand: Hand): string | undefined;
}

/** The `Bodies` of each session that has one. A game's client keeps its own to itself, and the page finds it here. */
export const bodiesIn = new WeakMap<Session, Tangible>();

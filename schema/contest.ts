import { schema, type SchemaType, t } from "@colyseus/schema";

/** The round that a player is in, and when their screen first showed it, by the clock that stamps their samples. */
export const ContestPlace = schema(
  { round: t.uint32().default(0), shownMs: t.float64().default(0) },
  "LagroomContestPlace",
);

/** One thing that players race for, in one round or many. `SyncPlugin` keeps these in `shared.contests`. */
export const ContestState = schema(
  {
    /** Counts the room's contests, so that a claim cannot land in a later one of the same id. */
    serial: t.uint32().default(0),
    /** Who may claim. Empty: every player. */
    seats: t.array("uint8"),
    rounds: t.uint32().default(1),
    /** The shorter reaction wins, and nobody waits for a verdict. Otherwise the first claim wins, and all wait. */
    fair: t.boolean().default(true),
    /** Players may announce their arrival, and the earliest announcement has the right of way. */
    rightOfWay: t.boolean().default(false),
    /** When the contest opens and closes, in room time. It never closes if `closesAtMs` is 0. */
    opensAtMs: t.float64().default(0),
    closesAtMs: t.float64().default(0),
    /** How many rounds have a winner, and the room time at which the server opened the next. */
    settled: t.uint32().default(0),
    sinceMs: t.float64().default(0),
    /** The seat that won the last settled round, or 0. */
    winner: t.uint8().default(0),
    /** The reaction to beat, in ms, for each round that has a claim and no winner yet. */
    marks: t.map("float32"),
    /** The seat that set each of those marks. */
    leaders: t.map("uint8"),
    /** The rounds whose mark is a right of way that has yet to be used, and may lapse. */
    foreseen: t.map("boolean"),
    /** How far each seat has got, from which a client can tell a verdict before the server gives it. */
    places: t.map(ContestPlace),
  },
  "LagroomContest",
);
export type ContestState = SchemaType<typeof ContestState>;

/**
 * A client has heard of every contest up to this serial number. It tells the server when the news really arrived. A
 * client that follows contests sends it at the start too, with 0 if there is none.
 */
export const HEARD = "lagroom:heard";

/** A client has begun to show a round. */
export const SHOWN = "lagroom:shown";

export interface Shown {
  id: string;
  serial: number;
  round: number;
  shownMs: number;
}

/** A player's claim of a round, or their word that they have been shown it for too long to beat the best claim. */
export const ANSWER = "lagroom:answer";

export interface Answer {
  id: string;
  serial: number;
  /** The round, counted from 0. */
  round: number;
  /** The time since the player was shown the round. Without it, the player passes. */
  reactionMs?: number;
  /** The player has not arrived yet, and asks for the right of way. */
  foreseen?: boolean;
}

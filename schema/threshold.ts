import { type SchemaType, t } from "@colyseus/schema";
import { GameState } from "./game.ts";

/** The player is to take hold of the cube, to keep it still through an interval, or to answer. */
export type ThresholdStep = "hold" | "feel" | "answer";

/** It says what to play and when. It holds no level, no staircase and no result: a participant can read it. */
export const ThresholdState = GameState.extend(
  {
    step: t.string<ThresholdStep>().default("hold"),
    answered: t.uint16().default(0),
    questions: t.uint16().default(0),
    /** When the interval starts, in room time: at its source, in the hand and on the screen. */
    fromMs: t.float64().default(0),
    handFromMs: t.float64().default(0),
    screenFromMs: t.float64().default(0),
    /** When each break starts and ends, in ms from the interval's start. */
    edges: t.array("uint16"),
  },
  "LagroomThreshold",
);
export type ThresholdState = SchemaType<typeof ThresholdState>;

/** The payload is `{ question, felt }`, where `question` is the state's `answered`. */
export const FELT = "lagroom:felt";

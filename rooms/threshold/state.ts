import { schema, type SchemaType, t } from "@colyseus/schema";
import { defineTrack, GameState, position, type Vec3 } from "../../api/schema.ts";

/** The player is to take hold of the cube, to keep it still through an interval, or to answer. */
export type ThresholdStep = "hold" | "feel" | "answer";

/** A finished run. The lists have an entry for each answer. */
export const RunState = schema(
  {
    /** It is 0 if the answers turned too seldom to give one. */
    thresholdMs: t.float32().default(0),
    levelsMs: t.array("float32"),
    felt: t.array("boolean"),
    staircases: t.array("uint8"),
  },
  "LagroomThresholdRun",
);

/** It says what to play and when. A participant can read it, so during a run it holds no level and no staircase. */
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
    /** It is set only in the results, and never in a study. */
    run: t.ref(RunState).optional(),
  },
  "LagroomThreshold",
);
export type ThresholdState = SchemaType<typeof ThresholdState>;

/** Where the player's own cube is. Only their client simulates it. */
export const slidingTrack = defineTrack<{ position: Vec3 }>(1, { position });

/** The payload is `{ question, felt }`, where `question` is the state's `answered`. */
export const FELT = "lagroom:felt";

/** The player's device cut or weakened the force in an interval. The payload is that interval's `fromMs`. */
export const CUT = "lagroom:cut";

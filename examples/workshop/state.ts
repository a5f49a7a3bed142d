import { type SchemaType, t } from "@colyseus/schema";
import { GameState } from "colyseus-lagroom/schema";
import type { Fault } from "./rules/rally.ts";

/** The ball waits for the players, hangs for a serve, is in play, or has just decided a point. */
export type Stage = "waiting" | "serve" | "rally" | "point";

export const WorkshopState = GameState.extend(
  {
    /** A trial ends at this many points, or after this many seconds. The other is 0. */
    toPoints: t.uint8().default(0),
    forS: t.uint16().default(0),
    /** Whether the toys besides the table can be used. */
    toys: t.boolean().default(true),
    stage: t.string<Stage>().default("waiting"),
    server: t.uint8().default(1),
    /** The strokes of this rally or the last, and of the trial's longest. */
    strokes: t.uint16().default(0),
    longest: t.uint16().default(0),
    /** Who won the last rally, and how the other lost it. */
    winner: t.uint8().default(0),
    fault: t.string<Fault>().default("missed"),
    /** By seat, from 0. */
    points: t.array("uint16"),
    baskets: t.array("uint16"),
  },
  "Workshop",
);
export type WorkshopState = SchemaType<typeof WorkshopState>;

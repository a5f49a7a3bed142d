import { type SchemaType, t } from "@colyseus/schema";
import { defineTrack, field, GameState, type Vec3 } from "../../api/schema.ts";

export const RingState = GameState.extend(
  {
    drops: t.uint16().default(0),
    /** When the ring first left the first pole in this trial, in room time, or 0. The completion time runs from here. */
    leftAtMs: t.float64().default(0),
  },
  "LagroomRing",
);
export type RingState = SchemaType<typeof RingState>;

/** The force that a player was given in a frame, in newtons. */
export const feltTrack = defineTrack<{ force: Vec3 }>(1, { force: field.vector(0.005) });

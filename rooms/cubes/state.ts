import { type SchemaType, t } from "@colyseus/schema";
import { defineTrack, field, position, ScoredState, type Track, type Vec3 } from "../../api/schema.ts";

export const CubesState = ScoredState.extend(
  {
    /** The server simulates the cubes and judges. Otherwise each player simulates their own, and claims. */
    served: t.boolean().default(false),
  },
  "LagroomCubes",
);
export type CubesState = SchemaType<typeof CubesState>;

export interface CubeSample {
  position: Vec3;
  /** From the centre to where the tip sticks. */
  grip: Vec3;
  held: boolean;
}

const cubeAs = (id: number): Track<CubeSample> => defineTrack(id, { position, grip: position, held: field.flag });

/** A player's own cube. */
export const cubeTrack = cubeAs(1);
/** The server's cubes, by seat from 0, and the round of its target, which is -1 when there is none. */
export const servedTracks = [2, 3, 4, 5].map(cubeAs);
export const roundTrack = defineTrack<{ round: number }>(6, { round: field.integer });

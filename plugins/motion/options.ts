import type { Client } from "@colyseus/core";
import { z } from "zod";
import { callback } from "../../core/parse.ts";
import { holdTrack } from "../../schema/carry.ts";
import { GAME_TRACKS, isGameTrack, type Track } from "../../schema/track.ts";
import type { Bounds } from "../../schema/vector.ts";

export interface MotionOptions {
  /** Default 16, at most 255. */
  seats?: number;
  /**
   * Ticks a second, and the most samples a second that a client sends. Without it there are 30 ticks, and avatars that
   * are predicted are sampled at every second one.
   */
  tickHz?: number;
  /** From 1 to 4. Samples are still taken at `tickHz`, but travel at every this many ticks. Default 1. */
  samplesPerFrame?: number;
  /** Poses outside it are refused. Default: 100 m each way from the origin. */
  bounds?: Bounds;
  /** The game's own tracks that players may stream, besides their avatars. */
  tracks?: Track<unknown>[];
  /** A joining client's seat, or 0 for a spectator. Default: the first free one, and a spectator when none is. */
  seatFor?(client: Client, options: unknown): number;
}

export const samplesPerFrame = z.int().min(1).max(4).default(1);

const corner = z.object({ x: z.number(), y: z.number(), z: z.number() });
const bounds = z
  .strictObject({ min: corner, max: corner })
  .refine(({ min, max }) => min.x < max.x && min.y < max.y && min.z < max.z, "min must be below max on every axis");
const track = z.custom<Track<unknown>>(
  (value) =>
    value === holdTrack || (isGameTrack((value as Track<unknown> | null)?.id) && "unpack" in (value as object)),
  `not a track from defineTrack, with an id ${GAME_TRACKS}`,
);

export const motionSchema = z.strictObject({
  seats: z.int().min(1).max(255).default(16),
  tickHz: z.int().min(1).max(240).optional(),
  samplesPerFrame: samplesPerFrame.unwrap().optional(),
  bounds: bounds.default({ min: { x: -100, y: -100, z: -100 }, max: { x: 100, y: 100, z: 100 } }),
  tracks: z
    .array(track)
    .refine((tracks) => new Set(tracks.map(({ id }) => id)).size === tracks.length, "two tracks have the same id")
    .default([]),
  seatFor: callback<NonNullable<MotionOptions["seatFor"]>>().optional(),
});

export const seatSchema = z.int().min(0).optional();

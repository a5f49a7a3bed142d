// The one place that knows how track numbers are laid out. Track 0 is the avatar's, 1 to 14 are a game's own, and 15 is
// a carrying hand's. Each thrown body then has a pair of tracks, and each carried body has one.
import { carriedTrack } from "./carry.ts";
import type { Track } from "./track.ts";
import { bodyTrack, watchTrack } from "./tracks.ts";

/** Which body a track number belongs to, by its `index` in the state, and what its samples hold. */
export type BodyTrackId = { index: number } & (
  | { kind: "body"; track: typeof bodyTrack }
  | { kind: "watch"; track: typeof watchTrack }
  | { kind: "carried"; track: typeof carriedTrack }
);

/** Whether a track describes a body, and not the seat that sends it. */
export const isBodyTrack = (id: number): boolean => id >= bodyTrack.id;

/** Whether a track has the poses of a body that its owner streams. */
export const isPoseTrack = (id: number): boolean =>
  isBodyTrack(id) && id < carriedTrack.id && (id - bodyTrack.id) % 2 === 0;

/** Returns undefined for a track that describes a seat. */
export function decodeTrack(id: number): BodyTrackId | undefined {
  if (!isBodyTrack(id)) return undefined;
  if (id >= carriedTrack.id) return { kind: "carried", index: id - carriedTrack.id, track: carriedTrack };
  const offset = id - bodyTrack.id;
  return offset % 2 === 0
    ? { kind: "body", index: offset >> 1, track: bodyTrack }
    : { kind: "watch", index: offset >> 1, track: watchTrack };
}

/** One body's own copy of `bodyTrack`, `watchTrack` or `carriedTrack`. */
export const trackOf = <T>(track: Track<T>, { index }: { index: number }): Track<T> => ({
  ...track,
  id: track.id + (track.id === carriedTrack.id ? index : 2 * index),
});

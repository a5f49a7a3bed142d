import { History } from "../../../netcode/history.ts";
import type { Motion } from "../../../schema/pose.ts";
import { type BodyState, readMotion } from "../../../schema/shared.ts";
import { type BodySample, bodyTrack, type Watch } from "../../../schema/tracks.ts";

type Facts = Pick<BodyState, "mode" | "tenure" | "owner" | "hand" | "by" | "act" | "atMs" | "streamed" | "takenS">;

/**
 * One stretch of a body's life: lying somewhere, in one hand, or in one flight. The fields are those of `BodyState`.
 * Until the server confirms a client's own act, `tenure` is minus the act's number.
 */
export interface Episode extends Facts {
  motion: Motion;
  /** What the owner has streamed. */
  samples: History<BodySample>;
  /** How much of the flight each other seat has been shown. */
  watches: Map<number, History<Watch>>;
}

export function episode(facts: Facts, motion: Motion): Episode {
  const { mode, tenure, owner, hand, by, act, atMs, streamed, takenS } = facts;
  const samples = new History(bodyTrack.blend);
  if (streamed && mode === "flight")
    samples.push(atMs, { tenure, pose: motion, velocity: motion.velocity, landed: false });
  return { mode, tenure, owner, hand, by, act, atMs, streamed, takenS, motion, samples, watches: new Map() };
}

export const episodeOf = (state: BodyState): Episode => episode(state, readMotion(state));

import { History } from "../../../netcode/history.ts";
import type { Motion } from "../../../schema/pose.ts";
import { type BodyState, readMotion } from "../../../schema/shared.ts";
import { type BodySample, bodyTrack, type Watch } from "../../../schema/tracks.ts";

type StateFacts = Pick<BodyState, "mode" | "owner" | "hand" | "by" | "act" | "atMs" | "streamed" | "takenS">;

/** What reconciliation reads of an episode. Most fields are those of `BodyState`. */
export interface EpisodeFacts extends Readonly<StateFacts> {
  /** The body's count of hand-overs. Until the server confirms a client's own act, it is minus the act's number. */
  readonly epoch: number;
  /** Identifies the episode across the copies that reconciliation makes. */
  readonly key: object;
}

/**
 * One stretch of a body's life: lying somewhere, in one hand, or in one flight. A flight and the rest that ends it are
 * two episodes of one epoch.
 */
export interface Episode extends EpisodeFacts {
  /** The rest pose, the launch, or the pose relative to the hand. */
  readonly motion: Motion;
  /** What the owner has streamed. */
  readonly samples: History<BodySample>;
  /** How much of the flight each other seat has been shown. */
  readonly watches: Map<number, History<Watch>>;
}

export function newEpisode(facts: StateFacts, epoch: number, motion: Motion): Episode {
  const { mode, owner, hand, by, act, atMs, streamed, takenS } = facts;
  const samples = new History(bodyTrack.blend);
  if (streamed && mode === "flight")
    samples.push(atMs, { tenure: epoch, pose: motion, velocity: motion.velocity, landed: false });
  return { key: {}, epoch, mode, owner, hand, by, act, atMs, streamed, takenS, motion, samples, watches: new Map() };
}

export const episodeOf = (state: BodyState): Episode => newEpisode(state, state.tenure, readMotion(state));

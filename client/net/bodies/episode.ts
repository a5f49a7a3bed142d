import { readLeg } from "../../../netcode/flight/leg.ts";
import type { Path } from "../../../netcode/flight/path.ts";
import { History } from "../../../netcode/history.ts";
import { pathFrom } from "../../../netcode/joint/path.ts";
import type { Motion } from "../../../schema/pose.ts";
import { type BodyState, readMotion } from "../../../schema/shared.ts";
import { type BodySample, bodyTrack, type Watch } from "../../../schema/tracks.ts";

/** More than the state keeps, so that no leg is added twice. */
const MOST_LEGS = 64;

type StateFacts = Pick<
  BodyState,
  "mode" | "owner" | "hand" | "by" | "act" | "atMs" | "streamed" | "struck" | "takenS" | "joint"
> &
  Partial<Pick<BodyState, "socket" | "platform">>;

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
  /** The rest pose, which may be relative to a platform; the launch; or the pose relative to the hand. */
  readonly motion: Motion;
  /** A flight that is not streamed, as far as it is known. */
  readonly path: Path;
  /** The latest legs that were added to `path`, each with the step at which it starts. */
  readonly legs: Map<string, number>;
  /** What the owner has streamed. */
  readonly samples: History<BodySample>;
  /** How much of the flight each other seat has been shown. */
  readonly watches: Map<number, History<Watch>>;
}

/** Whether the episode begins with a grab, a strike or a socket, and so cuts short the flight before it. */
export const intercepts = ({ mode, struck, socket }: EpisodeFacts): boolean =>
  mode === "held" || !!socket || (mode === "flight" && struck);

export function newEpisode(facts: StateFacts, epoch: number, motion: Motion): Episode {
  const { mode, owner, hand, by, act, atMs, streamed, struck, takenS, joint } = facts;
  const socket = mode === "rest" && facts.socket ? facts.socket : undefined;
  const platform = mode === "rest" && facts.platform ? facts.platform : undefined;
  const path = pathFrom(mode === "flight" ? facts : {}, epoch, motion);
  const samples = new History(bodyTrack.blend);
  if (streamed && mode === "flight")
    samples.push(atMs, { tenure: epoch, pose: motion, velocity: motion.velocity, landed: false });
  const records = { path, legs: new Map(), samples, watches: new Map() };
  return {
    key: {},
    epoch,
    mode,
    owner,
    hand,
    by,
    act,
    atMs,
    streamed,
    struck,
    takenS,
    joint,
    socket,
    platform,
    motion,
    ...records,
  };
}

export function episodeOf(state: BodyState): Episode {
  const episode = newEpisode(state, state.tenure, readMotion(state));
  addLegs(episode, state);
  return episode;
}

/** Adds a leg to the episode's path, and returns it. */
export function addLeg({ path, legs }: Episode, text: string): string {
  const leg = readLeg(text);
  path.add(leg);
  for (const [old, fromStep] of legs) if (fromStep >= leg.fromStep || legs.size >= MOST_LEGS) legs.delete(old);
  legs.set(text, leg.fromStep);
  return text;
}

/** Adds those of the state's legs that the episode lacks, and returns whether there were any. */
export function addLegs(episode: Episode, { legs }: BodyState): boolean {
  if (legs.length === 0) return false;
  let added = false;
  for (const text of legs) {
    if (episode.legs.has(text)) continue;
    addLeg(episode, text);
    added = true;
  }
  return added;
}

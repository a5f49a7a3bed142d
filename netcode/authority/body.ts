import type { Act, Grab, Insert, RefusalReason, Strike } from "../../schema/messages.ts";
import type { Pose } from "../../schema/pose.ts";
import type { BodyState } from "../../schema/shared.ts";
import type { Avatar, BodySample, Hand, Watch } from "../../schema/tracks.ts";
import type { Vec3 } from "../../schema/vector.ts";
import type { Path } from "../flight/path.ts";
import type { Timed } from "../history.ts";
import type { LinkEstimate } from "../link.ts";
import type { Platform } from "../platform/deck.ts";

/** Stands for the room where a seat is expected, and 0 would mean nobody. */
export const THE_ROOM = -1;

export const GRAB_POLICIES = ["earliest", "last-request", "no-taking"] as const;

/**
 * - `earliest`: the earliest grab on the body's own timeline wins, whatever each player's delay.
 * - `last-request`: whichever grab reached the server last (Milef et al. 2021).
 * - `no-taking`: as `earliest`, but a held body cannot be taken.
 */
export type GrabPolicy = (typeof GRAB_POLICIES)[number];

/** What the server knows of one player. Times are room times. */
export interface Witness {
  seat: number;
  connected: boolean;
  link: LinkEstimate;
  /** The time on the newest sample. */
  sampleMs: number;
  avatar(): Avatar | undefined;
  /** Where the head is. It costs much less than the whole avatar. */
  head(): Vec3 | undefined;
  /** A count that changes whenever the hand jumps, as in a teleport. */
  jumps(hand: Hand): number | undefined;
  /** The last two samples, oldest first. */
  lastAvatars(): Timed<Avatar>[];
  /** The last few seconds of samples. */
  recentAvatars(): Avatar[];
}

/** An act that has arrived but cannot be judged yet, with the room time at which it was made. */
export interface DeferredAct {
  seat: number;
  act: Act;
  atMs: number;
}

/** A grab or a strike that waits until no rival can have been earlier. */
export interface PendingGrab {
  seat: number;
  grab: Grab | Strike | Insert;
  /** The epoch that the player was being shown when they grabbed. */
  epoch: number;
  atMs: number;
  position: Vec3;
  /** By this time, an earlier grab from a rival on a steady link would have arrived. */
  deadlineMs: number;
  /** What the same player has done to the body since. It is judged after the grab. */
  later: DeferredAct[];
}

/** Where a player has cut a flight short. */
export type Cut = Pick<PendingGrab, "epoch" | "atMs" | "position"> & { grab: Pick<Grab, "flightS"> };

export interface PublishedFlight {
  path: Path;
  epoch: number;
  /** The room time of the launch. */
  atMs: number;
  /** When its owner last added a leg, or was given it. */
  heardMs: number;
  /** The length of its legs that are in the state. */
  characters: number;
  /** The seats that could not continue it. */
  unable: Set<number>;
}

/** A moment of a body's travel, which an earlier interception would undo. */
export interface Passing {
  epoch: number;
  /** Its flight time, or -1 if it is on no published path. */
  flightS: number;
  /** The room time at which the server learned of it. It is `-Infinity` if it was final from the start. */
  heardMs: number;
}

/** A point that a body has passed. */
export interface Sighting extends Passing {
  position: Vec3;
  /** The body got here without crossing what lies between. */
  jumped: boolean;
  /** The seat that had last touched it, or 0. */
  seat: number;
  /** The body has since been intercepted or has come to rest, so nobody need be waited for. */
  final?: boolean;
}

/** The arbiter's record of one body. */
export interface Body {
  id: string;
  state: BodyState;
  policy: GrabPolicy;
  /** An owner who is silent for this long, beyond what their link explains, no longer keeps others from it. */
  silenceMs: number;
  /** The platform that it rests on. */
  platform?: Platform;
  /** Where it returns to if it leaves the world. */
  home: Pose;
  /** The epoch of the last grab, strike or placement. Whoever grabs from an earlier one was beaten to it. */
  takenEpoch: number;
  /** Each seat's last accepted act, and the epoch that it began. */
  lastActs: Map<number, { act: number; epoch: number }>;
  pending: PendingGrab[];
  /** The acts that followed a grab which has now been decided. They are judged next, in order. */
  ready: DeferredAct[];
  /** Each seat's last report of how much of a flight it has been shown. */
  watches: Map<
    number,
    Watch & {
      /** The time on the report. */ atMs: number;
      /** How many reports in a row have shown this interest. */ count: number;
      /** Whether the player has gone for this flight at any time. */ went: boolean;
      /** The time on the last that was passed on to the others. */ passedMs: number;
    }
  >;
  /** While this owner stays connected and nothing is done to the body, it needs no review before this time. */
  tended?: { owner: Witness; untilMs: number };
  /** The owner's last sample in this epoch. */
  sample?: BodySample;
  /** The time of that sample, or the later one to which a platform has brought it. */
  sampleMs: number;
  /** Where the body has lately been, and so where a delayed player may still see it. */
  trail: Vec3[];
  /** The last flight that was published as a path. It outlasts its epoch, since delayed players are still shown it. */
  flight?: PublishedFlight;
  /** Where and when the body was last launched, sampled or at rest. */
  last: { position: Vec3; atMs: number };
  /** Its holder, who is kept even if they leave the room, so that it falls from their hand. */
  holding?: Witness;
  /** The last holder, for as long as a delayed player may see it in their hand. */
  lastHolder: number;
  /** How far its origin was from that holder's hand. */
  heldM: number;
  /** The seat that let it go or struck it, or `THE_ROOM` that launched it, until it is caught or lands. */
  thrower: number;
  /** When it landed after that, as far as the server knows. */
  landing?: Passing;
  /** The seat that last held or struck it, or the body that knocked it. It is 0 once the room has moved it. */
  toucher: number;
  /** The epoch that the room last began, by placing, launching or giving it. */
  roomEpoch: number;
  /** Where it last crossed the edge of a zone in flight. The room has been told, so nothing may intercept it sooner. */
  reported?: Sighting;
  /** The last body that it was reported to run into, and by whom. */
  met?: { other: string; seat: number; atMs: number };
}

export type DropCause = "missed" | "silent" | "left";

/** What the arbiter has decided, for the plugin to send and announce. The body's state already shows it. */
export type Verdict = {
  body: Body;
  seat: number;
  /** The interception that has been decided, if the verdict comes of one. */
  taken?: Cut;
} & (
  | { type: "grab"; from: number; landed: boolean; caught: boolean }
  | { type: "hit" | "meet"; other: string | undefined; speedMps: number }
  | { type: "release" | "push"; untracked?: boolean }
  | { type: "regrip" | "insert" | "extend" | "rest" | "return" }
  | { type: "drop"; cause: DropCause }
  | { type: "refused"; act: number | undefined; reason: RefusalReason }
);

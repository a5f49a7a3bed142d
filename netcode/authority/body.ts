import type { Act, Grab, RefusalReason } from "../../schema/messages.ts";
import type { Pose } from "../../schema/pose.ts";
import type { BodyState } from "../../schema/shared.ts";
import type { Avatar, BodySample, Watch } from "../../schema/tracks.ts";
import type { Vec3 } from "../../schema/vector.ts";
import type { LinkEstimate } from "../link.ts";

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
  /** The last few seconds of samples. */
  recentAvatars(): Avatar[];
}

/** A grab that waits until no rival can have been earlier. */
export interface Claim {
  seat: number;
  grab: Grab;
  /** The tenure that was grabbed from. */
  tenure: number;
  atMs: number;
  position: Vec3;
  /** When the grab of a rival on a steady link would have come. */
  deadlineMs: number;
  /** What the claimant has done to the body since. */
  later: { act: Act; atMs: number }[];
}

/** The arbiter's record of one body. */
export interface Body {
  id: string;
  state: BodyState;
  policy: GrabPolicy;
  /** An owner who is silent for this long, beyond what their link explains, no longer keeps others from it. */
  silenceMs: number;
  /** Where it returns to if it leaves the world. */
  home: Pose;
  /** The tenure of the last grab or placement. Whoever grabs from an earlier one was beaten to it. */
  takenTenure: number;
  /** Each seat's last accepted act, and the tenure that it began. */
  lastActs: Map<number, { act: number; tenure: number }>;
  claims: Claim[];
  watches: Map<number, Watch>;
  /** The owner's last sample in this tenure. */
  sample?: BodySample;
  /** Where the body has lately been, and so where a delayed player may still see it. */
  trail: Vec3[];
  /** The last flight that clients computed for themselves. */
  launch?: { position: Vec3; speedMps: number; tenure: number; atMs: number };
  /** In a flight: where it was launched or last sampled. */
  last: { position: Vec3; atMs: number };
  /** The last holder, for as long as a delayed player may see it in their hand. */
  lastHolder: number;
  /** The seat that let it go, until it is caught or lands. */
  thrower: number;
}

export type DropCause = "missed" | "silent" | "left";

/** What the arbiter has decided. The body's state is already current. */
export type Verdict = { body: Body; seat: number } & (
  | { type: "grab"; from: number; landed: boolean; caught: boolean }
  | { type: "release" | "push" | "rest" | "return" }
  | { type: "drop"; cause: DropCause }
  | { type: "refused"; act: number | undefined; reason: RefusalReason }
);

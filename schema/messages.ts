import { DATAGRAM_TYPE } from "../core/channel.ts";
import type { Motion, Pose } from "./pose.ts";
import type { Hand } from "./tracks.ts";
import type { Vec3 } from "./vector.ts";

/** Message types. The frequent ones are numbers, which take one byte. docs/protocol.md says where each payload is. */
export const MESSAGE = {
  samples: 120,
  clock: 121,
  numbered: 122,
  packet: 123,
  datagram: DATAGRAM_TYPE,
  acts: 125,
  invite: "lagroom:invite",
  channel: "lagroom:channel",
  unable: "lagroom:unable",
  refused: "lagroom:refused",
  ready: "lagroom:ready",
  bots: "lagroom:bots",
  choose: "lagroom:choose",
} as const;

interface ActBase {
  body: string;
  /** The client's own number for this act, rising from 1. */
  act: number;
  /** The tenure (ownership epoch) that the client was shown, or minus the number of its own act that began it. */
  tenure: number;
  /** The client's act on another body, not yet confirmed, that set this one moving. This act stands only if that does. */
  after?: { body: string; act: number };
  /** When it was made, if it has waited for the client's turn. It then goes ahead of that turn's samples. */
  atMs?: number;
}

export interface Grab extends ActBase {
  type: "grab";
  hand: Hand;
  /** The body's pose in the hand's frame. */
  offset: Pose;
  /** The flight time at which it was taken, or -1. */
  flightS: number;
  /** The player saw it land since it was last held. */
  landed: boolean;
  streamed: boolean;
}

/** Changes which of its holder's hands are on a body. `hand` leads. */
export interface Regrip extends ActBase, Pick<Grab, "hand" | "offset"> {
  type: "regrip";
  /** Where the other hand holds it, in the leading hand's frame. */
  second?: Vec3;
}

/** `release` lets go of a held body. `push` takes over the simulation of a free body that was hit. */
export interface Launch extends ActBase {
  type: "release" | "push";
  motion: Motion;
  streamed: boolean;
  /** The first leg of its path, unless it is streamed. */
  leg?: string;
  /** A push that waited for the link's budget: how long ago the body was hit. `motion` is where it is now. */
  agoMs?: number;
  /** A push of another player's moving body: the flight time at which it was met, or -1 if it was streamed. */
  flightS?: number;
  /** The client's own body that met it or, in a push of a resting body, the held one that shoved it. */
  other?: string;
  /** A release that was made in a gap of the hand's tracking. */
  untracked?: boolean;
}

/** Intercepts a free body, as a grab does, and launches it in the same instant. `motion` starts where it was hit. */
export interface Strike extends Omit<Grab, "type" | "offset">, Omit<Launch, "type" | "flightS"> {
  type: "strike";
  /** The body in `hand` that hit it. Without one, the bare hand did. */
  other?: string;
  /** How fast the two came together. */
  speedMps: number;
  /** How long before the act's own time they touched, since that falls between two frames. */
  agoMs: number;
}

/** Follows a release. It intercepts that flight at its start, and puts the body in a socket. */
export interface Insert extends ActBase, Pick<Grab, "flightS" | "landed"> {
  type: "insert";
  socket: string;
}

/** A free body that the client owns has run into `other`. It is sent only to a room that listens for `hit`. */
export interface Meet extends ActBase {
  type: "meet";
  other: string;
  /** Where the body was. */
  position: Vec3;
  speedMps: number;
  /** A report that waited for the link's budget: how long ago they met. */
  agoMs?: number;
}

/** Continues the path of a flight that the client owns. Without a leg, it says that the client has no engine for it. */
export interface Extend extends ActBase {
  type: "extend";
  leg?: string;
}

export interface Rest extends ActBase {
  type: "rest";
  pose: Pose;
  /** If this stands for the body's push too, which was never sent: how long ago the body was hit. */
  agoMs?: number;
  /** The platform that it rests on, and its pose in that frame. */
  aboard?: { platform: string; pose: Pose };
}

/** What a client does to a body. Without `atMs`, it happens at the time of the client's last avatar sample. */
export type Act = Grab | Regrip | Strike | Insert | Launch | Meet | Extend | Rest;

export type RefusalReason =
  | "malformed"
  | "unknown-message"
  | "not-allowed"
  | "unknown-body"
  | "out-of-reach"
  | "too-late"
  | "held"
  | "not-owner"
  | "too-fast"
  | "outside-world"
  | "implausible";

export interface Refusal {
  reason: RefusalReason;
  message: string;
  /** The refused act, if it was one. */
  body?: string;
  act?: number;
}

/** Whether an act only tells what the client's simulation has found, so that no player is racing it. */
export const isReport = (act: Act): boolean =>
  act.type === "push" ? act.flightS === undefined : act.type === "extend" || act.type === "rest" || act.type === "meet";

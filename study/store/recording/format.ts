// The channels of a recording. Every time in them is room time, in ms.
import type { NetworkPath } from "../../../netcode/datagrams/health.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import type { StoredTrial } from "../types.ts";
import type { PathMessage } from "./path.ts";

export const PROFILE = "lagroom-recording";
export const VERSION = 1;

/** The `about` metadata record. */
export interface About {
  /** The game's name, or the room's where it is not one of our games. */
  game: string;
  /** When the countdown ends. */
  startAtMs: number;
  packageVersion: string;
  /** In a study: the trial as it was known at its start. */
  trial?: StoredTrial;
}

/** The least that a view has. For our games it is the game's `GameView`. */
export interface Frame {
  nowMs: number;
  force?: Vec3;
}

/** A sample that a seat streamed. Track 0 is its avatar: `{ head, left, right, buttons }`. Seat 0 is the server. */
export interface SampleMessage {
  track: number;
  /** When it reached the server. The message's own time is when it was taken. */
  arrivedMs: number;
  value: unknown;
}

export interface AuthorityMessage {
  body: string;
  mode: "rest" | "held" | "flight";
  /** Seats, or 0. */
  holder: number;
  owner: number;
  tenure: number;
  /** When it happened. The message's own time is when the server judged it. */
  atMs: number;
}

export interface EventMessage {
  /** `phase`, `result`, `flag`, `gap`, `grab`, `catch`, `release`, `drop`, `rest`, or a room's own. */
  type: string;
  seat?: number;
  [detail: string]: unknown;
}

export interface LinkMessage {
  seat: number;
  rttMs: number;
  /** The mean delay that the impairment has added so far. */
  upMs: number;
  downMs: number;
  /** Recordings of 0.1.0 lack it, and had only the WebSocket. */
  path?: NetworkPath;
}

export interface Channels<View extends Frame = Frame> {
  /** Every frame that a seat was shown. */
  [topic: `/view/${number}`]: View;
  /** The `force` of those frames, on its own so that it is quick to read. */
  [topic: `/force/${number}`]: Vec3;
  /** The positions in one of those frames in each 100 ms. */
  [topic: `/path/${number}`]: PathMessage;
  /** What the server got from a seat. */
  [topic: `/sample/${number}`]: SampleMessage;
  /** The room's state, when it has changed. */
  "/state": Record<string, unknown>;
  "/authority": AuthorityMessage;
  "/event": EventMessage;
  "/link": LinkMessage;
}

export type Topic = keyof Channels;

export interface Timed<T> {
  timeMs: number;
  value: T;
}

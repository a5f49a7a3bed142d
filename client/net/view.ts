// What goes into a frame and what comes out. The page, the bots and the tests all use just these.
import type { JointReading } from "../../netcode/joint/joint.ts";
import type { Phase } from "../../schema/game.ts";
import type { Pose } from "../../schema/pose.ts";
import type { BodyMode } from "../../schema/shared.ts";
import type { Avatar, Hand } from "../../schema/tracks.ts";
import type { Vec3 } from "../../schema/vector.ts";
import type { ForceReading } from "./force/messages.ts";
import type { PlatformView } from "./platforms.ts";

export interface HandInput {
  /** -z is where the hand points. */
  pose: Pose;
  grip?: boolean;
  trigger?: boolean;
  /** The id of the only body that this hand may grab, as a ray or a mouse picks it. It must be within its `rangeM`. */
  target?: string | undefined;
  /** A thumbstick, or the keys or touch that stand for it: x to the right and y forwards, each from -1 to 1. */
  stick?: { x: number; y: number };
  /** The velocity to throw with, where the device knows better than the hand's recent poses. */
  velocity?: Vec3;
  /** The hand's spin, in rad/s. With it, `velocity` is the hand's own, and a body gains what its lever gives it. */
  spin?: Vec3;
  /** Tracking has a gap here, so `pose` and `velocity` are estimates. A throw is then not the player's fault. */
  untracked?: boolean;
  /** Tracking or focus is lost, and `pose` is the last known one. What the hand holds is dropped, not thrown. */
  lost?: boolean;
}

/** One frame of a player's input, in the world's frame. */
export interface Input {
  head: Pose;
  left: HandInput;
  right: HandInput;
  /** The hand that holds a stylus. Default: the right. */
  dominant?: Hand;
  /** The page has moved or turned the player in this frame. Jumps of over about 9 cm or 9° are found without it. */
  jumped?: boolean;
}

export interface AvatarView extends Avatar {
  seat: number;
}

export interface BodyView extends JointReading {
  id: string;
  kind: string;
  pose: Pose;
  mode: BodyMode;
  /** The seat in whose hand it is drawn, or 0. */
  holder: number;
  hand?: Hand;
  /** True while the holder's other hand is on it too. */
  bothHands?: boolean;
  /** While one's own grab awaits the server's word: its number, which a refusal repeats. */
  claim?: number;
  /** The room has locked it, so this player cannot grab or strike it. */
  locked?: true;
  /** The socket that it is shown in. */
  socket?: string;
}

export interface PlayerView {
  seat: number;
  name: string;
  bot: boolean;
  ready: boolean;
  /** Disconnected or silent. */
  away: boolean;
}

export interface ResultView {
  completed: boolean;
  completionS: number;
  /** A sentence that says why the trial was not completed, or "". */
  whyStopped: string;
  /** Those who played, whether or not they are still here. A seat that changed hands is named "Bot 2 (after Ada)". */
  players: Pick<PlayerView, "seat" | "name">[];
  /** The seat that one played oneself, or 0 for a spectator and for whoever came later. */
  seat: number;
}

/** What every game shows in a frame. */
export interface GameView {
  /** Room time. */
  nowMs: number;
  /** One's own seat, from 1. 0 is a spectator. */
  seat: number;
  phase: Phase;
  trial: number;
  /** Seconds since the trial started; negative in the countdown. */
  elapsedS: number;
  players: PlayerView[];
  /** One's own included. */
  avatars: AvatarView[];
  bodies: BodyView[];
  /** Missing in a room that has none. */
  platforms?: PlatformView[];
  /** In games with a stylus: the force on one's own, in newtons. */
  force?: Vec3;
  /** Our page adds this while a force-feedback device is on, so that a study stores it. */
  forceDevice?: ForceReading;
  /** One's own hands whose tracking has a gap in this frame. Missing while there is none. */
  untracked?: Hand[];
  /** Set in the results phase. */
  result?: ResultView;
}

// What a game's room and its definition may import.
export { LagroomError } from "../core/error.ts";
export type { Events, On, Undo } from "../core/events.ts";
export type { LagroomPlugin } from "../core/plugin.ts";
export { loadRapier, type Rapier } from "../core/rapier.ts";
export { defineGame } from "../gamekit/define.ts";
export type { Game } from "../gamekit/game.ts";
export { type GameNetcode, REFERENCE } from "../gamekit/room/netcodes.ts";
export { GameRoom } from "../gamekit/room/room.ts";
export { SCORED, ScoredRoom } from "../gamekit/room/scored.ts";
export type { Condition, GameRoomConfig, Settings } from "../gamekit/room/settings.ts";
export type { TrialEvents, TrialFields, TrialResult, TrialRules, Trials } from "../gamekit/room/trials.ts";
export type { GameStudy } from "../gamekit/study/definition.ts";
export type {
  Axis,
  Level,
  Measure,
  Point,
  StudyMeasures,
  StudyQuestion,
  StudyTrial,
} from "../gamekit/study/measures.ts";
export { Staircase, staircaseSchema } from "../gamekit/study/staircase.ts";
export type {
  Cell,
  Comparison,
  Drawing,
  MeansOptions,
  PaperResults,
  ReportTools,
  Tested,
} from "../gamekit/study/tools.ts";
export type { DropCause, GrabPolicy } from "../netcode/authority/body.ts";
export type { Win } from "../netcode/claims.ts";
export { type Scheme, SCHEMES, type SchemeTraits } from "../netcode/policies/index.ts";
export type { JointReading } from "../netcode/joint/joint.ts";
export type { DriveOptions, HingeOptions, SliderOptions, SwingOptions } from "../plugins/authority/joints.ts";
export type { LaunchOptions, ZoneOptions } from "../plugins/authority/commands.ts";
export type { Lock } from "../schema/lock.ts";
export type { SocketOptions, Sockets } from "../plugins/authority/sockets.ts";
export type { CarriedOptions, CarryEvent, CarryEvents, Carrying } from "../plugins/authority/carrying.ts";
export type { AuthorityEvents, BodyEvent, GrabEvent, HitEvent, ZoneEvent } from "../plugins/authority/events.ts";
export type { AuthorityOptions, BodyOptions, BodyReading, Placement } from "../plugins/authority/options.ts";
export { AuthorityPlugin } from "../plugins/authority/plugin.ts";
export type { NetworkPath } from "../netcode/datagrams/health.ts";
export type { DatagramOptions } from "../plugins/datagrams/options.ts";
export { DatagramPlugin } from "../plugins/datagrams/plugin.ts";
export { refuse } from "../plugins/guard/refusals.ts";
export type { MotionOptions } from "../plugins/motion/options.ts";
export { Player } from "../plugins/motion/player.ts";
export { type MotionEvents, MotionPlugin } from "../plugins/motion/plugin.ts";
export type { ContestOptions, SyncEvents, SyncOptions } from "../plugins/sync/options.ts";
export { SyncPlugin } from "../plugins/sync/plugin.ts";
export type { NetcodeOptions } from "../schema/netcode.ts";
export { SharedState } from "../schema/shared.ts";
export type {
  MovingPlatforms,
  PlatformEvents,
  PlatformOptions,
  PlatformTiming,
} from "../plugins/authority/platforms.ts";

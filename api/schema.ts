// What any part of a game may import: state, tracks, maths and pure helpers, for both ends.
export { count } from "../core/count.ts";
export { LagroomError } from "../core/error.ts";
export { Random } from "../core/random.ts";
export { type Contact, type ForceSource, springForce, STYLUS, tipOf, tipOfAvatar } from "../gamekit/stylus.ts";
export { type IsLost, lossModel } from "../impairment/model/loss.ts";
export { Ease } from "../netcode/ease.ts";
export { History, type Timed } from "../netcode/history.ts";
export { GONE_MS, type LinkEstimate, SILENT_MS } from "../netcode/link.ts";
export type { Physics } from "../netcode/physics.ts";
export { headStartMs } from "../netcode/policies/equalising.ts";
export { SCHEMES } from "../netcode/policies/index.ts";
export { linksOf, schemeOf, timingOf } from "../netcode/policies/links.ts";
export type { Links, Timing } from "../netcode/policies/policy.ts";
export {
  type CarriedSample,
  CarriedState,
  carriedTrack,
  CARRY_STEP_S,
  type Feel,
  type Grip,
  type Hold,
  holdTrack,
  type Load,
  type Touch,
} from "../schema/carry.ts";
export { ContestState } from "../schema/contest.ts";
export { GameState, type Netcode, NETCODES, type Phase, PlayedState } from "../schema/game.ts";
export type { Refusal } from "../schema/messages.ts";
export { NetcodeState } from "../schema/netcode.ts";
export { blendPoses, facing, type Motion, Pose, Quat } from "../schema/pose.ts";
export { ScoredState, sharesOf } from "../schema/scored.ts";
export { isLocked } from "../schema/lock.ts";
export { type BodyMode, BodyState, PlayerState, readMotion, SharedState } from "../schema/shared.ts";
export type { Sample } from "../schema/stream.ts";
export { defineTrack, field, type Field, position, type Track } from "../schema/track.ts";
export {
  type Avatar,
  avatarTrack,
  type BodySample,
  bodyTrack,
  dominantHand,
  gripBit,
  type Hand,
  HANDS,
  triggerBit,
  type Watch,
  watchTrack,
} from "../schema/tracks.ts";
export { type Bounds, clamp, distance, GRAVITY_MPS2, smoothstep, vec, Vec3 } from "../schema/vector.ts";

// What a game's client may import. None of it draws.
export { Bodies } from "../client/net/bodies/bodies.ts";
export type { CarriedShape, CarriedView } from "../client/net/carry/body.ts";
export { Carried, type CarryInput } from "../client/net/carry/carried.ts";
export { Contests } from "../client/net/contests.ts";
export type { Win } from "../netcode/claims.ts";
export { arrivalMs } from "../netcode/right-of-way.ts";
export { DelayedInput } from "../client/net/delayed-input.ts";
export type { Meter } from "../client/net/effects/meter.ts";
export { Meters } from "../client/net/effects/meters.ts";
export { ForceDevice, type ForceDeviceOptions, type ForceStatus, type Workspace } from "../client/net/force/device.ts";
export type { DriverEvents, DriverLink, ForceDriver } from "../client/net/force/driver.ts";
export { inverse3 } from "../client/net/force/inverse3.ts";
export { serveForce } from "../client/net/force/loop.ts";
export type { ForcePort, ForceReading } from "../client/net/force/messages.ts";
export { type Choice, GameClient } from "../client/net/game.ts";
export type { GivenInput } from "../client/net/input.ts";
export type { Outbox } from "../client/net/outbox.ts";
export { rapierPhysics } from "../client/net/rapier.ts";
export type { RapierScene, Shape } from "../client/net/scene.ts";
export { ScoredClient, type ScoredView, type StylusView } from "../client/net/scored/client.ts";
export { type ClaimView, Verdicts } from "../client/net/scored/verdicts.ts";
export { Session, type SessionEvents } from "../client/net/session.ts";
export type { Source } from "../client/net/sources.ts";
export type { JointReading } from "../netcode/joint/joint.ts";
export type { AvatarView, BodyView, GameView, HandInput, Input, PlayerView, ResultView } from "../client/net/view.ts";
export { LagroomError } from "../core/error.ts";
export type { On, Undo } from "../core/events.ts";
export { type ForceSource, STYLUS, type TimedForce, tipOf } from "../gamekit/stylus.ts";
export type { NetworkPath } from "../netcode/datagrams/health.ts";
export type { ClockSync } from "../netcode/clock.ts";
export {
  type BodyRole,
  type Physics,
  type Placed,
  type RayHit,
  STEP_S,
  type Survey,
  type World,
} from "../netcode/physics.ts";
export type { Contact, Solid, Solids } from "../netcode/strike/solid.ts";
export type { Timeline } from "../netcode/timeline.ts";
export type { Form, FormPart, Surface, SurfaceMaterial, TriangleMesh } from "../client/net/scene.ts";
export type { Platforms, PlatformView } from "../client/net/platforms.ts";

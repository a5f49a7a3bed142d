// What a game's client may import. None of it draws.
export { Bodies } from "../client/net/bodies/bodies.ts";
export type { CarriedShape, CarriedView } from "../client/net/carry/body.ts";
export { Carried, type CarryInput } from "../client/net/carry/carried.ts";
export { Contests } from "../client/net/contests.ts";
export { count, mean, measure, type Meter, worded } from "../client/net/effects/meter.ts";
export { lag, largestStep } from "../client/net/effects/motion.ts";
export { stylusLag } from "../client/net/effects/stylus.ts";
export { type Choice, GameClient } from "../client/net/game.ts";
export { Held } from "../client/net/held.ts";
export type { GivenInput } from "../client/net/input.ts";
export { rapierPhysics, type RapierScene, type Shape } from "../client/net/rapier.ts";
export { ScoredClient, type ScoredView, type StylusView } from "../client/net/scored/client.ts";
export { Verdicts } from "../client/net/scored/verdicts.ts";
export { Session, type SessionEvents } from "../client/net/session.ts";
export type * from "../client/net/view.ts";
export { LagroomError } from "../core/error.ts";
export { type ForceSource, STYLUS, tipOf } from "../gamekit/stylus.ts";
export { type BodyRole, type Physics, STEP_S, type World } from "../netcode/physics.ts";

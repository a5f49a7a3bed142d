export { LagroomError } from "../../core/error.ts";
export { type BodyRole, type Physics, STEP_S, type World } from "../../netcode/physics.ts";
export { Bodies } from "./bodies/bodies.ts";
export { type ClientOf, loadGame } from "./catalogue.ts";
export { type Choice, GameClient } from "./game.ts";
export type { FireView } from "./games/fire.ts";
export { rapierPhysics, type RapierScene, type Shape } from "./rapier.ts";
export { Session, type SessionEvents } from "./session.ts";
export type * from "./view.ts";

import type { Game, Picked } from "../../gamekit/game.ts";
import { findGame, type OwnGame } from "../../rooms/index.ts";
import { loadClient, type OpenClient } from "./load.ts";

export { LagroomError } from "../../core/error.ts";
export { type ForceSource, STYLUS, tipOf } from "../../gamekit/stylus.ts";
export { type BodyRole, type Physics, STEP_S, type World } from "../../netcode/physics.ts";
export { Bodies } from "./bodies/bodies.ts";
export type { CarriedShape, CarriedView } from "./carry/body.ts";
export { Carried, type CarryInput } from "./carry/carried.ts";
export { Contests } from "./contests.ts";
export { type Choice, GameClient } from "./game.ts";
export type { BalloonView } from "../../rooms/balloon/client.ts";
export type { CubesView } from "../../rooms/cubes/client.ts";
export type { FireView } from "../../rooms/fire/client.ts";
export type { CarView, RaceView } from "../../rooms/race/client.ts";
export type { RingView } from "../../rooms/ring/client.ts";
export type { ThresholdView } from "../../rooms/threshold/client.ts";
export { Held } from "./held.ts";
export type { GivenInput } from "./input.ts";
export { rapierPhysics, type RapierScene, type Shape } from "./rapier.ts";
export { Session, type SessionEvents } from "./session.ts";
export type * from "./view.ts";

/** The client of a game, given as for `loadGame`. */
export type ClientOf<Given extends OwnGame["name"] | Game> =
  Picked<OwnGame, Given> extends Pick<Game<string, never, infer Client>, "client"> ? Client : never;

/** Loads a game's code and physics. The function that it returns starts playing in a room that the SDK has joined. */
export async function loadGame<Given extends OwnGame["name"] | Game>(
  game: Given,
): Promise<OpenClient<ClientOf<Given>>> {
  return (await loadClient(findGame(game))) as OpenClient<ClientOf<Given>>;
}

// The server's side of a published flight: which legs it believes, and how much of a path it keeps.
import { LONGEST_LEG } from "../../schema/acts.ts";
import { MalformedError } from "../../schema/bits.ts";
import type { RefusalReason } from "../../schema/messages.ts";
import type { BodyState } from "../../schema/shared.ts";
import { distance, GRAVITY_MPS2, length } from "../../schema/vector.ts";
import { type Leg, readLeg } from "../flight/leg.ts";
import type { Path } from "../flight/path.ts";
import { PUSH_OUT_M, STEP_S } from "../physics.ts";
import type { Body, PublishedFlight } from "./body.ts";

/** A path may be published this far ahead of the present, since an outage can make its launch seem later than it was. */
const FARTHEST_AHEAD_S = 15;
const LONGEST_SPAN_S = 2;
/** The game's gravity is unknown, so a fall may gather speed as under this much. */
const STRONGEST_GRAVITY_MPS2 = 5 * GRAVITY_MPS2;
/** A bounce can turn spin into this much speed, and a contact can move a body this far. */
const BOUNCE_MPS = 2;
const NUDGE_M = 0.1;
/** Another player's engine may have to go on from any knot. A 1 cm ball that rolls at 100 m/s spins this fast. */
const MOST_SPIN_RADPS = 20_000;
/** No delayed player is still shown a part of a flight that is this old. */
const KEPT_S = 20;
/** The most knots that the server keeps of one flight, and the most characters that it keeps of one in the state. */
const MOST_KEPT_KNOTS = 600;
const MOST_KEPT_CHARACTERS = 2 * LONGEST_LEG;
const MOST_KEPT_LEGS = 12;
/** The most characters that the flights of one owner may have in the state, which every newcomer is sent. */
const SEAT_BUDGET = 128_000;

/** The flight time that room time has reached. No player has been shown more. */
export const elapsedS = ({ atMs }: PublishedFlight, nowMs: number): number => Math.max(0, (nowMs - atMs) / 1000);

/** The most speed that a body can have after a fall. `maxSpeedMps` limits its launch, and gravity adds to that. */
export const speedAfterFall = ({ maxSpeedMps }: BodyState, fallM: number): number =>
  Math.sqrt(maxSpeedMps ** 2 + 2 * STRONGEST_GRAVITY_MPS2 * fallM);

/** The leg that a client sent, or undefined if it is not one. */
export function parseLeg(text: string): Leg | undefined {
  try {
    return readLeg(text);
  } catch (error) {
    if (error instanceof MalformedError) return undefined;
    throw error;
  }
}

/** What is wrong, if anything, with continuing `path` by `leg` when the flight is `sinceS` old. */
export function legFault(path: Path, leg: Leg, state: BodyState, sinceS: number): RefusalReason | undefined {
  let before = path.last;
  if (leg.fromStep !== before.step || (leg.knots.length === 0 && !leg.ends)) return "implausible";
  let highestM = Math.max(path.launch.position.y, ...path.knots.map(({ position }) => position.y));
  for (const knot of leg.knots) {
    const spanS = (knot.step - before.step) * STEP_S;
    if (spanS > LONGEST_SPAN_S || knot.step * STEP_S > sinceS + FARTHEST_AHEAD_S) return "implausible";
    const fallM = highestM - Math.min(knot.position.y, before.position.y);
    const fastestMps = speedAfterFall(state, fallM) + BOUNCE_MPS;
    if (length(knot.velocity) > fastestMps || length(knot.spin) > MOST_SPIN_RADPS) return "too-fast";
    const slackM = before.step === 0 ? PUSH_OUT_M : NUDGE_M;
    if (distance(before.position, knot.position) > fastestMps * spanS + slackM) return "implausible";
    highestM = Math.max(highestM, knot.position.y);
    before = knot;
  }
  return undefined;
}

/** Whether the flights that a seat owns among `bodies` leave room in the state for another leg. */
export function withinBudget(bodies: Iterable<Body>, seat: number): boolean {
  let characters = 0;
  for (const { flight, state } of bodies)
    if (flight?.characters && state.owner === seat) characters += flight.characters;
  return characters < SEAT_BUDGET;
}

/** Adds a leg that has passed its checks to the body's path, and its text to the state. */
export function publish({ flight, state }: Body, leg: Leg, text: string, nowMs: number): void {
  const { path } = flight!;
  path.add(leg);
  const crowdedS = (path.knots.at(-MOST_KEPT_KNOTS)?.step ?? 0) * STEP_S;
  path.forget(Math.max(elapsedS(flight!, nowMs) - KEPT_S, crowdedS));
  state.legs.push(text);
  let characters = flight!.characters + text.length;
  while (characters > MOST_KEPT_CHARACTERS || state.legs.length > MOST_KEPT_LEGS)
    characters -= state.legs.shift()!.length;
  Object.assign(flight!, { characters, heardMs: nowMs });
}

/** Takes a flight's legs out of the state. The server keeps its path, since delayed players are still shown it. */
export function unpublish({ flight, state }: Body): void {
  if (!flight?.characters) return;
  state.legs.clear();
  flight.characters = 0;
}

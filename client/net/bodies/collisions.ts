// The meetings of free bodies that an engine would miss. It looks for contacts only once a step, and it cannot move
// another player's body or a published flight.
import { STEP_S, type World } from "../../../netcode/physics.ts";
import { closingMps } from "../../../netcode/strike/rebound.ts";
import type { Solids } from "../../../netcode/strike/solid.ts";
import { type Mover, sweep } from "../../../netcode/strike/sweep.ts";
import { blendPoses, fromTurn, type Motion, multiply, turnBetween } from "../../../schema/pose.ts";
import { addScaled, distance, length, nearestOnSegment, scale, ZERO } from "../../../schema/vector.ts";
import type { SeenBody } from "./body.ts";

/** Bodies that come together more slowly than this are settling, and have not hit each other. */
export const SLOWEST_HIT_MPS = 0.5;
/** A body that goes this share of its radius in one step may sink deep into another, or pass it. */
const FAST = 0.25;
/** The fastest bodies are swept first, until this many pairs that come near each other have been, so a heap costs little. */
const MOST_PAIRS = 64;
/** Two moving bodies that are taken to go straight may stray this far from that. */
const BEND_M = 0.02;

/** A body on its way through a short span of time. */
export interface Passage extends Mover {
  body: SeenBody;
  /** Its motion at the start. */
  from: Motion;
  /** All of it stays within this distance of where it starts. */
  sweptM: number;
  spanS: number;
  at(share: number): Motion;
}

export interface Collision {
  mover: Passage;
  other: Passage;
  /** The share of the span that has passed when they touch. */
  share: number;
}

/** The true motion of a flight, from where it is drawn. Samples have no spin, so a streamed body's is that of the frame. */
export function drawnMotion({ flight, pose, before, playback, session }: SeenBody): Motion {
  const { position, rotation } = pose;
  if (flight) {
    const { velocity, spin } = flight.motion;
    return { position, rotation, velocity, spin };
  }
  const spin = scale(turnBetween(before.rotation, pose.rotation), 1000 / session.stepMs);
  return { position, rotation, velocity: playback.streamedVelocities.at(-1) ?? ZERO, spin };
}

/** The next `spanS` of a body that has the motion `from`. It keeps to its path, from `backS` ago, if it has one. */
export function ahead(solids: Solids, body: SeenBody, from: Motion, spanS: number, backS = 0): Passage {
  const { flight } = body;
  const solid = solids.of(body.state.kind);
  const at = (share: number): Motion =>
    flight?.path.at(flight.shownS - backS + share * spanS) ?? {
      ...from,
      position: addScaled(from.position, from.velocity, share * spanS),
      rotation: multiply(fromTurn(scale(from.spin, share * spanS)), from.rotation),
    };
  return { body, from, solid, at, spanS, sweptM: solid.radiusM + length(from.velocity) * spanS };
}

/** The step that has taken a body from one motion to another. It has its new velocity throughout. */
export function stepped(solids: Solids, body: SeenBody, from: Motion, to: Motion): Passage {
  const solid = solids.of(body.state.kind);
  const at = (share: number): Motion => ({ ...to, ...blendPoses(from, to, share) });
  return { body, from, solid, at, spanS: STEP_S, sweptM: solid.radiusM + distance(from.position, to.position) };
}

/** Those of `bodies` that go too fast for the engine, in order of their speed for their size. */
export function tooFast(bodies: readonly SeenBody[], motionOf: (body: SeenBody) => Motion): SeenBody[] {
  return bodies
    .map((body) => ({ body, share: (STEP_S * length(motionOf(body).velocity)) / body.solid!.radiusM }))
    .filter(({ share }) => share > FAST)
    .sort((a, b) => b.share - a.share)
    .map(({ body }) => body);
}

/** Picks out, for one fast body after another, the few among many that it may run into. */
export class Broadphase {
  readonly #resting: SeenBody[];
  readonly #moving: { body: SeenBody; from: Pick<Motion, "position" | "velocity"> }[];
  #pairs = 0;

  /** `startOf` gives a moving body's place and velocity at the start of the span that is swept. */
  constructor(bodies: readonly SeenBody[], startOf: (body: SeenBody) => Pick<Motion, "position" | "velocity">) {
    this.#resting = bodies.filter(({ current }) => current.mode === "rest");
    this.#moving = bodies
      .filter(({ current }) => current.mode !== "rest")
      .map((body) => ({ body, from: startOf(body) }));
  }

  /** Whether it has given as many pairs as one step can afford. */
  get spent(): boolean {
    return this.#pairs >= MOST_PAIRS;
  }

  near(mover: Passage): SeenBody[] {
    const { sweptM, spanS } = mover;
    const [start, end] = [mover.from.position, mover.at(1).position];
    const near = this.#resting.filter(({ pose, solid }) => distance(start, pose.position) <= sweptM + solid!.radiusM);
    for (const { body, from } of this.#moving) {
      const { position, velocity } = from;
      const { radiusM } = body.solid!;
      if (body === mover.body || distance(start, position) > sweptM + radiusM + length(velocity) * spanS) continue;
      // Bodies that fly side by side, as in a volley, are near each other and yet never meet.
      const closest = nearestOnSegment(start, addScaled(end, velocity, -spanS), position);
      if (distance(closest, position) <= mover.solid.radiusM + radiusM + BEND_M) near.push(body);
    }
    this.#pairs += near.length;
    return near;
  }
}

/** The first of `others` that `mover` runs into. */
export function firstCollision(solids: Solids, mover: Passage, others: readonly Passage[]): Collision | undefined {
  let first: Collision | undefined;
  for (const other of others) {
    if (other.body === mover.body || distance(mover.from.position, other.from.position) > mover.sweptM + other.sweptM)
      continue;
    const touch = sweep(solids, mover, other);
    if (!touch || touch.share >= (first?.share ?? Infinity)) continue;
    const [a, b] = [mover, other].map(({ solid, at }) => ({ solid, motion: at(touch.share) }));
    if (closingMps(a!, b!, touch) >= SLOWEST_HIT_MPS) first = { mover, other, share: touch.share };
  }
  return first;
}

/** Those of `bodies` that a body touches. */
export function touched(world: World, { id }: SeenBody, bodies: readonly SeenBody[]): SeenBody[] {
  const near = new Set<string>();
  world.touchesBody(id, (other) => !near.add(other));
  if (near.size === 0) return [];
  return bodies.filter((body) => near.has(body.id) && world.touchesBody(id, (other) => other === body.id));
}

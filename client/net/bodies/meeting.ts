// How a free body moves through one frame on this screen, and where a bat meets it.
import { closingMps, type Moving } from "../../../netcode/strike/rebound.ts";
import { type Mover, sweep, type Touch } from "../../../netcode/strike/sweep.ts";
import { compose, IDENTITY, type Motion, turnBetween } from "../../../schema/pose.ts";
import { distance, scale, sub } from "../../../schema/vector.ts";
import type { Bat } from "./bats.ts";
import type { SeenBody } from "./body.ts";

/** A body that starts the frame deeper than this in a bat is passing through it, and is left to come out. */
const INSIDE_M = 0.01;
/** A slower touch of a resting body is a shove, which the simulation follows. */
const BLOW_MPS = 0.25;
/** A touch from above must be this fast, since setting one body down on another is no blow. */
const DOWNWARD_BLOW_MPS = 2;
/** A mover's velocity is measured over this share of the frame. */
const INSTANT = 0.01;

export interface Meeting {
  bat: Bat;
  touch: Touch;
  /** Both as they are drawn at the touch. */
  striking: Moving;
  struck: Moving;
  closingMps: number;
}

function movingAt({ solid, at }: Mover, share: number, stepS: number): Moving {
  const from = Math.max(0, share - INSTANT);
  const [a, b] = [at(from), at(from + INSTANT)];
  const centre = { position: solid.centre, rotation: IDENTITY };
  const rate = 1 / (INSTANT * stepS);
  const velocity = scale(sub(compose(b, centre).position, compose(a, centre).position), rate);
  const motion: Motion = { ...at(share), velocity, spin: scale(turnBetween(a.rotation, b.rotation), rate) };
  return { solid, motion };
}

/** The first of `bats` that comes against a free body in this frame. */
export function firstMeeting(bats: readonly Bat[], body: SeenBody): Meeting | undefined {
  const { solid, before, pose } = body;
  if (!solid) return undefined;
  const sweptM = solid.radiusM + (before === pose ? 0 : 2 * distance(before.position, pose.position));
  let first: Meeting | undefined;
  for (const bat of bats) {
    if (distance(bat.pose.position, pose.position) > bat.sweptM + sweptM) continue;
    if (body.current.mode === "held" || body.anchored || (!bat.held && !body.bareHands)) continue;
    const stepS = body.session.stepMs / 1000;
    const mover: Mover = { solid, at: (share) => body.during(share) };
    const touch = sweep(body.physics!.solids!, bat, mover);
    if (!touch || touch.gapM < -INSIDE_M || touch.share >= (first?.touch.share ?? Infinity)) continue;
    const [striking, struck] = [movingAt(bat, touch.share, stepS), movingAt(mover, touch.share, stepS)];
    const closing = closingMps(striking, struck, touch);
    if (closing > 0) first = { bat, touch, striking, struck, closingMps: closing };
  }
  return first;
}

/** Whether a meeting would launch a body that lies at rest. */
export const isBlow = ({ touch, closingMps }: Meeting): boolean =>
  closingMps >= (touch.normal.y < -Math.SQRT1_2 ? DOWNWARD_BLOW_MPS : BLOW_MPS);

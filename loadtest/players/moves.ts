// The steps of a scripted player that concern no body.
import { LagroomError } from "../../core/error.ts";
import type { Pose } from "../../schema/pose.ts";
import type { Hand } from "../../schema/tracks.ts";
import { distance, flatDistance, length, sub, type Vec3 } from "../../schema/vector.ts";
import { type Actor, metres, type Step } from "./actor.ts";

const ARRIVED_M = 0.02;
/** A hand has got as near as it can once it has moved by less than this a frame, for this many frames. */
const STILL_M = 0.0005;
const STILL_FRAMES = 20;

export function* walk(actor: Actor, to: Vec3): Step {
  const { figure } = actor;
  actor.posture = {};
  for (let leftM; (leftM = flatDistance(figure.stance.position, to)) > ARRIVED_M;)
    yield { walkTo: to, lookAt: { ...to, y: 1.5 }, awaits: `it had ${leftM.toFixed(2)} m to go` };
  actor.posture = { walkTo: to };
}

/** Walks and reaches for a place, which may move, until `done` holds or the hand can get no nearer. */
export function* approach(actor: Actor, hand: Hand, place: () => Vec3, done: (gapM: number) => boolean): Step {
  const { figure } = actor;
  for (let stillFrames = 0; stillFrames < STILL_FRAMES;) {
    const before = figure.handAt(hand);
    const gapM = distance(before, place());
    if (done(gapM)) return;
    yield { ...figure.reachFor(place(), hand), awaits: `its hand was still ${gapM.toFixed(2)} m away` };
    stillFrames = length(sub(figure.handAt(hand), before)) < STILL_M ? stillFrames + 1 : 0;
  }
}

/** Keeps a hand where it is, until a later step moves it. */
export function keepHand(actor: Actor, hand: Hand): void {
  const pose: Pose = { position: actor.figure.handAt(hand), rotation: actor.input[hand].pose.rotation };
  actor.posture = { ...actor.posture, walkTo: actor.figure.stance.position, [hand]: pose };
}

export function* reach(actor: Actor, hand: Hand, to: Vec3): Step {
  yield* approach(
    actor,
    hand,
    () => to,
    (gapM) => gapM < ARRIVED_M / 2,
  );
  keepHand(actor, hand);
  const at = actor.figure.handAt(hand);
  if (distance(at, to) > ARRIVED_M) throw new LagroomError(`Its arm ends at ${metres(at)}.`);
}

export function* until(done: () => unknown, awaits: string): Step {
  while (!done()) yield { awaits };
}

export function* pause({ session }: Actor, ms: number): Step {
  const endMs = session.nowMs + ms;
  yield* until(() => session.nowMs >= endMs, "the time had not passed");
}

export function* trigger(actor: Actor, hand: Hand, forMs: number): Step {
  actor.hands[hand].trigger = true;
  yield* pause(actor, forMs);
}

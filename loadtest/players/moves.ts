// The steps of a scripted player that concern no body.
import { LagroomError } from "../../core/error.ts";
import { FRAME_S } from "../../gamekit/bots/bot.ts";
import { STRIDE_S, WALK_MPS } from "../../gamekit/bots/figure.ts";
import type { Pose } from "../../schema/pose.ts";
import type { Hand } from "../../schema/tracks.ts";
import { add, distance, length, limit, sub, type Vec3 } from "../../schema/vector.ts";
import { type Actor, metres, type Step } from "./actor.ts";
import type { Place } from "./footing.ts";

const ARRIVED_M = 0.02;
/** A hand has got as near as it can once it has moved by less than this a frame, for this many frames. */
const STILL_M = 0.0005;
const STILL_FRAMES = 20;
/** A person who lies down reaches this far below the floor. */
const DEEPEST_M = 0.5;
const HIGHEST_M = 2.2;

export function* walk(actor: Actor, to: Vec3): Step {
  const { figure, footing } = actor;
  const spot = footing.spot(to);
  actor.posture = {};
  for (let leftM; (leftM = distance(actor.feet, spot())) > ARRIVED_M;) {
    const [feet, goal] = [figure.stance.position, footing.inRig(spot())];
    // The figure takes the level part of each stride, and the rig the rest, so a slope is no quicker than a floor.
    const stride = limit(sub(goal, feet), WALK_MPS * STRIDE_S);
    footing.rise((stride.y * FRAME_S) / STRIDE_S);
    yield { walkTo: add(feet, stride), lookAt: { ...goal, y: 1.5 }, awaits: `it had ${leftM.toFixed(2)} m to go` };
  }
  const goal = footing.inRig(spot());
  footing.rise(goal.y);
  actor.posture = { walkTo: goal };
}

/** Walks and reaches for a place, which may move, until `done` holds or the hand can get no nearer. */
export function* approach(actor: Actor, hand: Hand, place: Place, done: (gapM: number) => boolean): Step {
  const { figure, footing } = actor;
  for (let stillFrames = 0; stillFrames < STILL_FRAMES;) {
    const before = figure.handAt(hand);
    const goal = footing.inRig(place());
    const gapM = distance(before, goal);
    if (done(gapM)) return;
    const intent = figure.reachFor({ ...goal, y: Math.max(goal.y, -DEEPEST_M) }, hand);
    yield { ...intent, awaits: `its hand was still ${gapM.toFixed(2)} m away` };
    stillFrames = length(sub(figure.handAt(hand), before)) < STILL_M ? stillFrames + 1 : 0;
  }
}

/** A sentence to add to a failure to reach a place, if that is on another level. */
export function levelHint({ footing, feet }: Actor, place: Vec3): string {
  const { y } = footing.inRig(place);
  return y < -DEEPEST_M || y > HIGHEST_M ? ` It stands at ${metres(feet)}, and only \`walk\` changes its height.` : "";
}

/** Keeps a hand where it is, until a later step moves it. */
export function keepHand(actor: Actor, hand: Hand): void {
  const pose: Pose = { position: actor.figure.handAt(hand), rotation: actor.tracked[hand].rotation };
  actor.posture = { ...actor.posture, walkTo: actor.figure.stance.position, [hand]: pose };
}

export function* reach(actor: Actor, hand: Hand, to: Vec3): Step {
  const place = actor.footing.place(to);
  yield* approach(actor, hand, place, (gapM) => gapM < ARRIVED_M / 2);
  keepHand(actor, hand);
  const at = actor.handAt(hand);
  if (distance(at, place()) > ARRIVED_M)
    throw new LagroomError(`Its arm ends at ${metres(at)}.${levelHint(actor, place())}`);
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

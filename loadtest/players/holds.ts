// The steps in which a scripted player takes hold of a body, or lets go of one.
import type { BodyView } from "../../client/net/view.ts";
import { LagroomError, quote } from "../../core/error.ts";
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { Catch } from "../../gamekit/bots/catch.ts";
import { Throw } from "../../gamekit/bots/throw.ts";
import type { Hand } from "../../schema/tracks.ts";
import { velocityAt } from "../../netcode/platform/deck.ts";
import { add, distance, flatDistance, length, sub, type Vec3 } from "../../schema/vector.ts";
import { type Actor, metres, type Step } from "./actor.ts";
import type { Place } from "./footing.ts";
import { approach, keepHand, levelHint } from "./moves.ts";
import type { ThrowOptions } from "./options.ts";

/** A hand closes this near a body that lies still, and on any other as soon as it can. */
const CLOSE_M = 0.03;
const CATCH_M = 0.25;
/** A flight this near is worth a try even if it comes no nearer, as when it is tossed straight up. */
const OVERHEAD_M = 0.8;

function checkFree(actor: Actor, hand: Hand, id: string): void {
  const held = actor.heldIn(hand);
  if (held) throw new LagroomError(`Its ${hand} hand already holds ${quote(held.id)}.`);
  if (actor.body(id).locked) throw new LagroomError("The room has locked it.");
}

function heldIn(actor: Actor, hand: Hand): BodyView {
  const held = actor.heldIn(hand);
  if (!held) throw new LagroomError(`Its ${hand} hand is empty. Grab or catch something first.`);
  return held;
}

export function* grab(actor: Actor, hand: Hand, id: string, at?: Vec3): Step {
  const inReach = (): boolean => actor.bodies.wouldGrab(hand) === id;
  const handle = at && actor.footing.place(at);
  const place = (): Vec3 => handle?.() ?? actor.body(id).pose.position;
  yield* actor.shownBody(id);
  checkFree(actor, hand, id);
  actor.hands[hand] = { target: id };
  yield { awaits: "it had yet to look" };
  yield* approach(
    actor,
    hand,
    place,
    (gapM) => inReach() && (gapM < CLOSE_M || (!at && actor.body(id).current.mode !== "rest")),
  );
  checkFree(actor, hand, id);
  if (!inReach()) {
    const handAt = metres(actor.handAt(hand));
    throw new LagroomError(
      `It is out of reach: ${actor.whereIs(id)}, and the hand gets to ${handAt}.${levelHint(actor, place())}`,
    );
  }
  keepHand(actor, hand);
  actor.hands[hand].grip = true;
  yield* approach(actor, hand, place, () => actor.heldIn(hand) !== undefined);
  if (!actor.heldIn(hand)) throw new LagroomError(`Its hand closed on nothing: ${actor.whereIs(id)}.`);
  yield* actor.verdict(id);
}

export function* release(actor: Actor, hand: Hand): Step {
  const { id, pose } = heldIn(actor, hand);
  actor.hands[hand] = { velocity: velocityAt(actor.footing.rigAt(actor.session.nowMs + FRAME_MS), pose.position) };
  yield { awaits: "its hand had yet to open" };
  actor.posture[hand] = undefined;
  if (actor.bodies.seen(id)) yield* actor.verdict(id);
}

export function* throwTo(actor: Actor, hand: Hand, target: Place, options: ThrowOptions): Step {
  const { figure, footing, gravityMps2 } = actor;
  const { id } = heldIn(actor, hand);
  const swing = new Throw(actor.random, options.flightS, { hand, aimError: options.aimError ?? 0, gravityMps2 });
  actor.posture = {};
  for (;;) {
    const body = actor.heldIn(hand);
    if (!body) throw new LagroomError(`It lost hold of ${quote(id)}: ${actor.whereIs(id)}.`);
    const nextMs = actor.session.nowMs + FRAME_MS;
    const { grip, ...intent } = swing.step(figure, footing.inRig(target()), nextMs);
    if (!grip) {
      // The launch is given outright, so that only `aimError` makes a throw miss.
      const from = add(body.pose.position, sub(footing.inWorld(intent[hand]!.position, nextMs), actor.handAt(hand)));
      const rangeM = flatDistance(actor.feet, target());
      const velocity = swing.launch(from, (flightS) => target(nextMs + 1000 * flightS), rangeM);
      checkSpeed(actor, id, velocity);
      actor.hands[hand] = { velocity };
    }
    yield { ...intent, awaits: "it was still winding up" };
    if (!grip) break;
  }
  actor.posture = { lookAt: footing.inRig(target()) };
}

export function checkSpeed(actor: Actor, id: string, velocity: Vec3): void {
  const { maxSpeedMps } = actor.body(id).state;
  if (length(velocity) <= maxSpeedMps) return;
  const needed = `That takes ${length(velocity).toFixed(1)} m/s, and the body's maxSpeedMps is ${maxSpeedMps}.`;
  throw new LagroomError(`${needed} Choose a nearer target, or another flightS.`);
}

export function* catchBody(actor: Actor, hand: Hand, id: string): Step {
  const { figure, footing, session, gravityMps2 } = actor;
  yield* actor.shownBody(id);
  checkFree(actor, hand, id);
  actor.posture = {};
  const isComing = (): boolean => {
    const [wasM = NaN, isM = NaN] = actor
      .watched(id)
      .slice(-2)
      .map(({ nowMs, bodies: [body] }) =>
        body?.mode === "flight" ? flatDistance(footing.inRig(body.pose.position, nowMs), figure.stance.position) : NaN,
      );
    return isM < wasM || (isM < OVERHEAD_M && isM < wasM + 0.005);
  };
  while (!isComing())
    yield {
      lookAt: footing.inRig(actor.body(id).pose.position),
      awaits: `nobody had thrown it this way: ${actor.whereIs(id)}`,
    };

  const attempt = new Catch(actor.random, hand, {
    gravityMps2,
    fromBelow: true,
    fromFloor: (at, timeMs) => footing.inRig(at, timeMs),
  });
  const ownThrow = actor.body(id).current.by === session.seat;
  let nearestM = Infinity;
  while (!actor.heldIn(hand)) {
    const { current, pose, locked } = actor.body(id);
    nearestM = Math.min(nearestM, distance(pose.position, actor.handAt(hand)));
    if (locked) throw new LagroomError("The room has locked it.");
    // A player's own throw can seem to turn back as its catcher takes it, and the throw to wait for is the next.
    if (current.mode === "held" && ownThrow) return yield* catchBody(actor, hand, id);
    if (current.mode === "held") throw new LagroomError(`Seat ${current.by} took it first.`);
    if (current.mode === "rest" || attempt.over(session.nowMs))
      throw new LagroomError(
        `It came no nearer to the hand than ${nearestM.toFixed(2)} m, and ${actor.whereIs(id)}. ` +
          `The player stands at ${metres(actor.feet)}, and expects free fall at ${+gravityMps2.toFixed(2)} m/s², with no drag or bounce.`,
      );
    const { grip, ...intent } = attempt.step(figure, actor.watched(id), session.nowMs, Infinity) ?? {};
    // The games' bots mistime some catches, and a script's should not fail by chance.
    actor.hands[hand] = { grip: grip || nearestM < CATCH_M, target: id };
    yield { ...intent, awaits: actor.whereIs(id) };
  }
  yield* actor.verdict(id);
}

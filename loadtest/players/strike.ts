// The step in which a scripted player hits a body, with what it holds or with a bare hand.
import { HAND_RADIUS_M } from "../../client/net/bodies/bats.ts";
import type { SeenBody } from "../../client/net/bodies/body.ts";
import { LagroomError } from "../../core/error.ts";
import { FRAME_MS, REACTION_MS } from "../../gamekit/bots/bot.ts";
import { estimate } from "../../gamekit/bots/catch.ts";
import { type Intent, Mover } from "../../gamekit/bots/figure.ts";
import { swing } from "../../gamekit/bots/swing.ts";
import { easyFlightS, launchTo } from "../../gamekit/bots/throw.ts";
import { carryAlong, intoFrame } from "../../netcode/platform/deck.ts";
import { compose, facing, type Motion, multiply, ORIGIN, relative, rotate, slerp, still } from "../../schema/pose.ts";
import type { Hand } from "../../schema/tracks.ts";
import {
  add,
  addScaled,
  distance,
  flat,
  flatDistance,
  length,
  limit,
  normalize,
  scale,
  sub,
  vec,
  type Vec3,
  ZERO,
} from "../../schema/vector.ts";
import type { Actor, Step } from "./actor.ts";
import { fixedTo, type Place } from "./footing.ts";
import { checkSpeed } from "./holds.ts";
import type { StrikeOptions } from "./options.ts";
import { type Stroke, strokeFor } from "../../netcode/strike/stroke.ts";

/** It goes for a body that comes this near to where it waits, and looks this far ahead in these steps. */
const RANGE_M = 1.5;
const AHEAD_MS = 2000;
const SAMPLE_MS = 10;
/** The bat gets no farther than this from a line up through the feet. */
const ARM_M = 1;
/** It is too late to change a stroke this long before it lands, and the stroke has missed this long after. */
const COMMITTED_MS = 130;
const MISSED_MS = 200;
/** The time that it takes over a body which lies still, once it stands by it. */
const ADDRESS_MS = 600;

/** A stroke in the rig. */
type Plan = Stroke & { timeMs: number; speedMps: number };

/** The body's motion at later times. A practised player knows how it will bounce, so this reads its path if it has one. */
function foresee(actor: Actor, body: SeenBody): ((timeMs: number) => Motion) | undefined {
  const { flight, owned, id, pose } = body;
  const { nowMs, platforms } = actor.session;
  if (flight) {
    const noticed = owned || flight.shownS * 1000 >= REACTION_MS;
    if (!noticed) return undefined;
    // A flight is drawn late, and over a platform it is drawn as much farther on as that has moved since.
    const lateMs = nowMs - body.current.atMs - 1000 * flight.shownS;
    return (timeMs) => {
      const motion = flight.path.at(flight.shownS + (timeMs - nowMs) / 1000);
      return { ...motion, position: carryAlong(platforms.all, motion, timeMs - lateMs, timeMs).position };
    };
  }
  const seen = actor
    .watched(id)
    .filter(({ bodies }) => bodies[0]?.mode === "flight")
    .slice(-6);
  if (seen.length < 6) return undefined;
  const at = estimate(
    seen.map(({ nowMs: timeMs, bodies }) => ({ timeMs, position: bodies[0]!.pose.position })),
    actor.gravityMps2,
  );
  return (timeMs) => ({
    ...still(pose),
    position: at(timeMs),
    velocity: scale(sub(at(timeMs + 1), at(timeMs - 1)), 500),
  });
}

/** Where, and when, a flight is nearest to `place`, unless it is leaving or stays out of range. */
function meet(
  at: (timeMs: number) => Motion,
  place: Place,
  nowMs: number,
): { timeMs: number; motion: Motion } | undefined {
  // The times stay on one grid, so that the choice holds from frame to frame.
  const firstMs = SAMPLE_MS * Math.ceil((nowMs + COMMITTED_MS / 2) / SAMPLE_MS);
  let best: { timeMs: number; motion: Motion } | undefined;
  let [bestM, lastM] = [RANGE_M, -Infinity];
  for (let timeMs = firstMs; timeMs < firstMs + AHEAD_MS; timeMs += SAMPLE_MS) {
    const motion = at(timeMs);
    const gapM = distance(motion.position, place(timeMs));
    if (gapM < lastM && gapM < bestM) [best, bestM] = [{ timeMs, motion }, gapM];
    lastM = gapM;
  }
  return best;
}

export function* strike(actor: Actor, hand: Hand, id: string, target: Place, options: StrikeOptions): Step {
  const { figure, footing, session, random } = actor;
  const { solids } = actor.physics;
  const given = options.at && footing.place(options.at);
  yield* actor.shownBody(id);
  const held = actor.heldIn(hand);
  if (!solids) throw new LagroomError("Its physics has no `solids`, which strikes need.");
  if (held?.id === id)
    throw new LagroomError(`Its ${hand} hand holds that body. Throw it, or strike with the other hand.`);
  if (!held && !actor.body(id).state.bareHands)
    throw new LagroomError(`Its ${hand} hand is empty. Grab a bat first, or give the body bareHands: true.`);

  const bat = solids.of(held?.kind ?? HAND_RADIUS_M);
  const batPose = held ? relative(footing.rig, held.pose) : actor.tracked[hand];
  const grip = held ? relative(batPose, actor.tracked[hand]) : ORIGIN;
  const ahead = facing(flat(sub(footing.inRig(target()), figure.stance.position)));
  const toBat = rotate(ahead, vec(hand === "left" ? -0.35 : 0.35, 0, -0.4));
  const inFront = add(figure.stance.position, { ...toBat, y: 1.05 });
  const ready: Place = given ?? ((timeMs) => footing.inWorld(inFront, timeMs));
  const slip = (): number => random.normal(options.aimError ?? 0);
  const error = vec(slip(), slip(), slip());
  const blade = new Mover(add(batPose.position, rotate(batPose.rotation, bat.centre)), 3.5, 0.05);
  let { rotation } = batPose;
  let [swungM, along] = [0, vec(0, 0, 0)];
  let plan: Plan | undefined;

  const planFor = (timeMs: number, motion: Motion): Plan => {
    const rangeM = flatDistance(motion.position, target());
    const flightS = options.flightS ?? easyFlightS(rangeM);
    const aim = addScaled(target(timeMs + 1000 * flightS), error, rangeM);
    const wanted = launchTo(motion.position, aim, flightS, actor.gravityMps2);
    checkSpeed(actor, id, wanted);
    const rig = footing.rigAt(timeMs);
    const solid = solids.of(actor.body(id).state.kind);
    const stroke = strokeFor(solids, bat, multiply(rig.rotation, rotation), solid, motion, wanted);
    const seen = intoFrame(rig, { ...stroke, position: stroke.centre, spin: ZERO });
    return { ...seen, centre: seen.position, timeMs, speedMps: length(seen.velocity) };
  };
  /** Takes the bat towards a place in the rig, and the feet to where that is comfortable. */
  const move = (place: Vec3): Intent => {
    const feet = figure.stance.position;
    const centre = blade.step({ ...add(feet, limit(flat(sub(place, feet)), ARM_M)), y: Math.min(place.y, 2.4) });
    if (plan) [rotation, along] = [slerp(rotation, plan.rotation, 0.4), normalize(plan.velocity)];
    swungM = swing(swungM, session.nowMs + FRAME_MS, plan);
    const position = sub(addScaled(centre, along, swungM), rotate(rotation, bat.centre));
    return {
      walkTo: sub(place, toBat),
      lookAt: footing.inRig(target()),
      [hand]: { ...compose({ position, rotation }, grip), exact: true },
    };
  };

  const startMs = session.nowMs;
  let nearestM = Infinity;
  for (actor.posture = { lookAt: footing.inRig(target()) }; ;) {
    const body = actor.body(id);
    const { current, pose } = body;
    const { nowMs } = session;
    if (body.locked) throw new LagroomError("The room has locked it.");
    const struck = current.struck && current.by === session.seat && current.atMs > startMs;
    if (struck || actor.refusalOf(id)) break;
    let place = footing.inRig(ready());
    if (plan && nowMs > plan.timeMs - COMMITTED_MS) {
      nearestM = Math.min(nearestM, distance(footing.inRig(pose.position), addScaled(blade.position, along, swungM)));
      if (nowMs > plan.timeMs + MISSED_MS)
        throw new LagroomError(`It swung and missed by ${nearestM.toFixed(2)} m, and ${actor.whereIs(id)}.`);
    } else if (current.mode === "rest" && distance(pose.position, ready()) < RANGE_M) {
      // The bat waits well behind the body until the feet are in place, so as not to knock it on the way.
      const lying = fixedTo(session.platforms.carrierOf(current), pose);
      const drawnBack = planFor(nowMs + ADDRESS_MS, lying(nowMs + ADDRESS_MS));
      place = addScaled(drawnBack.centre, normalize(flat(drawnBack.velocity)), -0.25);
      if (distance(blade.position, place) < 0.03) plan ??= drawnBack;
    } else {
      const at = current.mode === "flight" ? foresee(actor, body) : undefined;
      const meeting = at && meet(at, ready, nowMs);
      plan = meeting && planFor(meeting.timeMs, meeting.motion);
    }
    yield { ...move(plan?.centre ?? place), awaits: `it had not come within ${RANGE_M} m: ${actor.whereIs(id)}` };
  }
  plan = undefined;
  yield* actor.verdict(id, () => move(footing.inRig(ready())));
}

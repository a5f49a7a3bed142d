// The step in which a scripted player hits a body, with what it holds or with a bare hand.
import { HAND_RADIUS_M } from "../../client/net/bodies/bats.ts";
import type { SeenBody } from "../../client/net/bodies/body.ts";
import { LagroomError } from "../../core/error.ts";
import { FRAME_MS, REACTION_MS } from "../../gamekit/bots/bot.ts";
import { estimate } from "../../gamekit/bots/catch.ts";
import { type Intent, Mover } from "../../gamekit/bots/figure.ts";
import { swing } from "../../gamekit/bots/swing.ts";
import { easyFlightS, launchTo } from "../../gamekit/bots/throw.ts";
import { compose, facing, type Motion, ORIGIN, relative, rotate, slerp, still } from "../../schema/pose.ts";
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
} from "../../schema/vector.ts";
import type { Actor, Step } from "./actor.ts";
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

type Plan = Stroke & { timeMs: number; speedMps: number };

/** The body's motion at later times. A practised player knows how it will bounce, so this reads its path if it has one. */
function foresee(actor: Actor, body: SeenBody): ((timeMs: number) => Motion) | undefined {
  const { flight, owned, id, pose } = body;
  const { nowMs } = actor.session;
  if (flight) {
    const noticed = owned || flight.shownS * 1000 >= REACTION_MS;
    return noticed ? (timeMs) => flight.path.at(flight.shownS + (timeMs - nowMs) / 1000) : undefined;
  }
  const seen = actor
    .watched(id)
    .filter(({ bodies }) => bodies[0]?.mode === "flight")
    .slice(-6);
  if (seen.length < 6) return undefined;
  const at = estimate(seen.map(({ nowMs: timeMs, bodies }) => ({ timeMs, position: bodies[0]!.pose.position })));
  return (timeMs) => ({
    ...still(pose),
    position: at(timeMs),
    velocity: scale(sub(at(timeMs + 1), at(timeMs - 1)), 500),
  });
}

/** Where, and when, a flight is nearest to `place`, unless it is leaving or stays out of range. */
function meet(
  at: (timeMs: number) => Motion,
  place: Vec3,
  nowMs: number,
): { timeMs: number; motion: Motion } | undefined {
  // The times stay on one grid, so that the choice holds from frame to frame.
  const firstMs = SAMPLE_MS * Math.ceil((nowMs + COMMITTED_MS / 2) / SAMPLE_MS);
  let best: { timeMs: number; motion: Motion } | undefined;
  let [bestM, lastM] = [RANGE_M, -Infinity];
  for (let timeMs = firstMs; timeMs < firstMs + AHEAD_MS; timeMs += SAMPLE_MS) {
    const motion = at(timeMs);
    const gapM = distance(motion.position, place);
    if (gapM < lastM && gapM < bestM) [best, bestM] = [{ timeMs, motion }, gapM];
    lastM = gapM;
  }
  return best;
}

export function* strike(actor: Actor, hand: Hand, id: string, target: () => Vec3, options: StrikeOptions): Step {
  const { figure, session, random } = actor;
  const { solids } = actor.physics;
  yield* actor.shownBody(id);
  const held = actor.heldIn(hand);
  if (!solids) throw new LagroomError("Its physics has no `solids`, which strikes need.");
  if (held?.id === id)
    throw new LagroomError(`Its ${hand} hand holds that body. Throw it, or strike with the other hand.`);
  if (!held && !actor.body(id).state.bareHands)
    throw new LagroomError(`Its ${hand} hand is empty. Grab a bat first, or give the body bareHands: true.`);

  const bat = solids.of(held?.kind ?? HAND_RADIUS_M);
  const batPose = held?.pose ?? actor.input[hand].pose;
  const grip = held ? relative(batPose, actor.input[hand].pose) : ORIGIN;
  const ahead = facing(flat(sub(target(), figure.stance.position)));
  const toBat = rotate(ahead, vec(hand === "left" ? -0.35 : 0.35, 0, -0.4));
  const ready = options.at ?? add(figure.stance.position, { ...toBat, y: 1.05 });
  const slip = (): number => random.normal(options.aimError ?? 0);
  const error = vec(slip(), slip(), slip());
  const blade = new Mover(add(batPose.position, rotate(batPose.rotation, bat.centre)), 3.5, 0.05);
  let { rotation } = batPose;
  let [swungM, along] = [0, vec(0, 0, 0)];
  let plan: Plan | undefined;

  const planFor = (timeMs: number, motion: Motion): Plan => {
    const rangeM = flatDistance(motion.position, target());
    const wanted = launchTo(
      motion.position,
      addScaled(target(), error, rangeM),
      options.flightS ?? easyFlightS(rangeM),
    );
    checkSpeed(actor, id, wanted);
    const stroke = strokeFor(solids, bat, rotation, solids.of(actor.body(id).state.kind), motion, wanted);
    return { ...stroke, timeMs, speedMps: length(stroke.velocity) };
  };
  /** Takes the bat towards `place`, and the feet to where that is comfortable. */
  const move = (place: Vec3): Intent => {
    const feet = figure.stance.position;
    const centre = blade.step({ ...add(feet, limit(flat(sub(place, feet)), ARM_M)), y: Math.min(place.y, 2.4) });
    if (plan) [rotation, along] = [slerp(rotation, plan.rotation, 0.4), normalize(plan.velocity)];
    swungM = swing(swungM, session.nowMs + FRAME_MS, plan);
    const position = sub(addScaled(centre, along, swungM), rotate(rotation, bat.centre));
    return {
      walkTo: sub(place, toBat),
      lookAt: target(),
      [hand]: { ...compose({ position, rotation }, grip), exact: true },
    };
  };

  const startMs = session.nowMs;
  let nearestM = Infinity;
  for (actor.posture = { lookAt: target() }; ;) {
    const body = actor.body(id);
    const { current, pose } = body;
    const { nowMs } = session;
    if (body.locked) throw new LagroomError("The room has locked it.");
    const struck = current.struck && current.by === session.seat && current.atMs > startMs;
    if (struck || actor.refusalOf(id)) break;
    let place = ready;
    if (plan && nowMs > plan.timeMs - COMMITTED_MS) {
      nearestM = Math.min(nearestM, distance(pose.position, addScaled(blade.position, along, swungM)));
      if (nowMs > plan.timeMs + MISSED_MS)
        throw new LagroomError(`It swung and missed by ${nearestM.toFixed(2)} m, and ${actor.whereIs(id)}.`);
    } else if (current.mode === "rest" && distance(pose.position, ready) < RANGE_M) {
      // The bat waits well behind the body until the feet are in place, so as not to knock it on the way.
      const drawnBack = planFor(nowMs + ADDRESS_MS, still(pose));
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
  yield* actor.verdict(id, () => move(ready));
}

// What the server can tell about a client's acts without running any physics.
import type { RefusalReason, Strike } from "../../schema/messages.ts";
import { IDENTITY, type Pose, still } from "../../schema/pose.ts";
import { readMotion } from "../../schema/shared.ts";
import { Interest } from "../../schema/tracks.ts";
import { distance, flat, flatDistance, length, nearestOnSegment, vec, type Vec3 } from "../../schema/vector.ts";
import type { Path } from "../flight/path.ts";
import { Joint } from "../joint/joint.ts";
import { PUSH_OUT_M } from "../physics.ts";
import { carryAlong, type Platform } from "../platform/deck.ts";
import type { Body, Cut, PendingGrab, Witness } from "./body.ts";
import { elapsedS, speedAfterFall } from "./paths.ts";
import { farthestM, rangeOf } from "./hold.ts";

/** A client's interpolation buffer and slow frames add up to this much to the delay that its link explains. */
export const BUFFER_MS = 200;
/** Reaches and speeds may exceed their limits by this much, since the wire rounds them. */
export const ROUNDING = 0.1;
/** Positions may be this far out, since clients ease corrections and interpolate between samples. */
const SLACK_M = 0.5;
/** A body that is drawn on its path may be this far from it, while the step from the hand is eased away. */
const OFF_PATH_M = 1;
/** A grab waits only for players whose heads are this near the body: an arm's length and a step. */
export const RIVAL_M = 1.6;
/** Clocks and slow frames can put a view of a flight this far ahead of room time. */
const AHEAD_S = 1;
/** A body that has rested this long is at rest on every screen. */
const SETTLED_MS = 5000;
/** No part of a held body strikes farther than this from the hand. */
const BAT_M = 2.5;
/** How far from one's own body another can be disturbed, as the top of a stack is by its base. */
export const KNOCK_M = 4;

/** The path of the body's last published flight, for as long as a delayed player may be shown it. */
function recentPath({ flight, state }: Body, nowMs: number): Path | undefined {
  return state.mode === "rest" && nowMs - state.atMs > SETTLED_MS ? undefined : flight?.path;
}

/** Whether one of a player's hands has lately been near enough to `position` to hold the body there. */
export function inHand({ state, heldM }: Body, position: Vec3, player: Witness | undefined): boolean {
  const near = (hand: Vec3): boolean => distance(hand, position) <= SLACK_M + Math.max(state.reachM, heldM);
  const holds = ({ left, right }: NonNullable<ReturnType<Witness["avatar"]>>): boolean =>
    near(left.position) || near(right.position);
  const avatar = player?.avatar();
  return avatar !== undefined && (holds(avatar) || player!.recentAvatars().some(holds));
}

/** What is wrong, if anything, with what a player says that they struck with. `bat` is the body that they name. */
export function batFault(
  body: Body,
  strike: Strike,
  bat: Body | undefined,
  player: Witness,
): RefusalReason | undefined {
  const { seat } = player;
  if (strike.other === undefined) {
    if (!body.state.bareHands) return "not-allowed";
  } else if (bat === body || !(bat?.state.holder === seat || bat?.pending.some((grab) => grab.seat === seat)))
    return "not-owner";
  const hand = player.avatar()?.[strike.hand].position;
  const reachM = body.state.reachM + (bat ? Math.max(BAT_M, bat.heldM + farthestM(bat.state, 0)) : SLACK_M);
  return hand && distance(hand, strike.motion.position) <= reachM ? undefined : "out-of-reach";
}

/** Whether the body's owner can have moved it to `position` by `atMs`. A lying body may have gone `strayM` unreported. */
export function couldReach(body: Body, position: Vec3, atMs: number, strayM = 0): boolean {
  const { state, last } = body;
  if (state.mode === "flight" && !state.streamed) return body.flight!.path.passesNear(position, OFF_PATH_M);
  const near = (point: Vec3): boolean => distance(point, position) <= SLACK_M + strayM;
  if (state.mode === "rest") return near(last.position) || (!!body.platform && body.trail.some(near));
  // The game's gravity is unknown, so no descent is too quick.
  const fallM = Math.max(0, state.y - Math.min(position.y, last.position.y));
  const fastestMps = speedAfterFall(state, fallM);
  const movedM = distance(last.position, vec(position.x, Math.max(position.y, last.position.y), position.z));
  return movedM <= (body.sample ? SLACK_M : PUSH_OUT_M) + (fastestMps * Math.max(0, atMs - last.atMs)) / 1000;
}

/** Whether a delayed player can have been shown the body where they cut in, in the epoch that they grabbed from. */
export function couldBeSeen(
  body: Body,
  { position, epoch, atMs, grab: { flightS } }: Cut,
  platforms: ReadonlyMap<string, Platform>,
  nowMs: number,
): boolean {
  const near = (point: Vec3): boolean => distance(point, position) <= SLACK_M;
  if (
    body.trail.some(near) ||
    (body.state.mode !== "held" && near(body.platform ? body.last.position : readMotion(body.state).position))
  )
    return true;
  const path = flightS >= 0 && epoch === body.flight?.epoch ? recentPath(body, nowMs) : undefined;
  if (!path || flightS > elapsedS(body.flight!, nowMs) + AHEAD_S) return false;
  // A flight that is shown late over a platform is drawn in that platform's frame.
  const flownMs = body.flight!.atMs + 1000 * flightS;
  const aboard = carryAlong(platforms.values(), still({ position, rotation: IDENTITY }), atMs, flownMs).position;
  return [position, aboard].some((point) => distance(path.positionAt(flightS), point) <= OFF_PATH_M);
}

/** Whether a jointed body that has been in a hand can have been drawn at `pose`. A hand may have put it at any value. */
export function onJoint({ state, lastHolder }: Body, pose: Pose): boolean {
  const allowed = lastHolder === 0 ? undefined : Joint.of(state)?.constrain(pose);
  return allowed !== undefined && distance(allowed.position, pose.position) <= SLACK_M;
}

/** Whether `mover`, a body that the player owns, is near enough to have disturbed one at `position`, if they have since parted by `strayM`. */
export function couldKnock(mover: Body, player: Witness, position: Vec3, strayM = 0): boolean {
  const { mode, streamed } = mover.state;
  if (mode === "flight" && !streamed) return mover.flight!.path.passesNear(position, KNOCK_M + strayM);
  const from = mode === "held" ? player.avatar()?.[mover.state.hand].position : mover.last.position;
  return from !== undefined && distance(from, position) <= KNOCK_M + strayM + (mode === "held" ? mover.heldM : 0);
}

/**
 * Whether the body has been near enough to `position` to have met another there, as far back as the server remembers and
 * since the room last moved it. A link that is short of budget leaves gaps between its samples, so those are joined up.
 */
export function hasPassed({ state, last, trail, flight }: Body, position: Vec3): boolean {
  // While a body is held, `last` is relative to the hand.
  const points = state.mode === "held" ? trail : [...trail, last.position];
  const near = (to: Vec3, i: number): boolean =>
    distance(nearestOnSegment(points[i - 1] ?? to, to, position), position) <= KNOCK_M;
  return points.findLastIndex(near) >= 0 || (flight?.path.passesNear(position, KNOCK_M) ?? false);
}

/** Negative if `a` came before `b` on the body's own timeline. */
export function compareGrabs(a: PendingGrab, b: PendingGrab): number {
  const flightS = ({ grab }: PendingGrab): number => (grab.flightS < 0 ? Number.MAX_VALUE : grab.flightS);
  return a.epoch - b.epoch || flightS(a) - flightS(b) || a.atMs - b.atMs;
}

/** Whether `rival` may have grabbed before `pending`, in a message that has yet to come. */
export function mayBeEarlier(body: Body, pending: PendingGrab, rival: Witness): boolean {
  const head = rival.head();
  if (!head || rival.seat === body.state.holder || body.pending.some(({ seat }) => seat === rival.seat)) return false;
  const from =
    pending.grab.flightS >= 0 && rival.seat !== body.state.by ? body.flight?.path.launch.position : undefined;
  const nearest = from ? nearestOnSegment(flat(from), flat(pending.position), flat(head)) : pending.position;
  // A rival may take it from as far as the room allows, or by an end as this player did.
  const { grab } = pending;
  const armM = Math.max(rangeOf(body.state), grab.type === "grab" ? length(grab.offset.position) : 0);
  if (flatDistance(nearest, head) > RIVAL_M + armM - body.state.reachM) return false;
  if (pending.grab.flightS < 0 || pending.grab.landed) return rival.sampleMs < pending.atMs;
  const watch = body.watches.get(rival.seat);
  return (
    !watch ||
    watch.tenure < pending.epoch ||
    (watch.interest !== Interest.none && watch.clearS < pending.grab.flightS - 0.001)
  );
}

// What the server can tell about a client's acts without running any physics.
import type { Grab } from "../../schema/messages.ts";
import { readMotion } from "../../schema/shared.ts";
import { distance, flat, flatDistance, GRAVITY_MPS2, nearestOnSegment, type Vec3 } from "../../schema/vector.ts";
import { PUSH_OUT_M } from "../physics.ts";
import type { Body, PendingGrab, Witness } from "./body.ts";

/** Positions may be this far out, since clients ease corrections and interpolate between samples. */
const SLACK_M = 0.5;
/** A bounce can add this much sideways speed to a launch. */
const BOUNCE_MPS = 2;
/** A grab waits only for players whose heads are this near the body: an arm's length and a step. */
const RIVAL_M = 1.6;
/** A body that has rested this long is at rest on every screen. */
const SETTLED_MS = 5000;
/** How far from one's own body another can be disturbed, as the top of a stack is by its base. */
export const KNOCK_M = 4;

/** Whether the last computed flight could have come within `slackM` of `position` in `flightS`. */
function inFlight({ launch, state }: Body, position: Vec3, flightS: number, nowMs: number, slackM: number): boolean {
  if (!launch || (state.mode === "rest" && nowMs - state.atMs > SETTLED_MS)) return false;
  const fallM = launch.position.y + slackM - position.y;
  const flownS = Math.min(flightS, (nowMs - launch.atMs + 1000) / 1000);
  const fastestMps = Math.sqrt(launch.speedMps ** 2 + 2 * GRAVITY_MPS2 * Math.max(0, fallM)) + BOUNCE_MPS;
  // The game's gravity may be weaker than the Earth's, so the rise is bounded as if there were none.
  const riseM = launch.speedMps * flownS + PUSH_OUT_M;
  return -fallM <= riseM && flatDistance(launch.position, position) <= fastestMps * flownS + slackM;
}

/** Whether one of a player's hands has lately been within the body's reach of `position`. */
export function inHand({ state }: Body, position: Vec3, player: Witness | undefined): boolean {
  const near = (hand: Vec3): boolean => distance(hand, position) <= SLACK_M + state.reachM;
  const holds = ({ left, right }: NonNullable<ReturnType<Witness["avatar"]>>): boolean =>
    near(left.position) || near(right.position);
  const avatar = player?.avatar();
  return avatar !== undefined && (holds(avatar) || player!.recentAvatars().some(holds));
}

/** Whether the body's owner can have moved it to `position` by `atMs`. */
export function couldReach(body: Body, position: Vec3, atMs: number, nowMs: number): boolean {
  const { state, last } = body;
  if (state.mode === "flight" && !state.streamed) return inFlight(body, position, Infinity, nowMs, SLACK_M);
  if (state.mode === "rest") return distance(last.position, position) <= SLACK_M;
  // `maxSpeedMps` limits a launch, and gravity adds to it. The game's gravity is unknown, so no descent is too quick.
  const fallM = Math.max(0, state.y - Math.min(position.y, last.position.y));
  const fastestMps = Math.sqrt(state.maxSpeedMps ** 2 + 2 * GRAVITY_MPS2 * fallM);
  const movedM = distance(last.position, { ...position, y: Math.max(position.y, last.position.y) });
  return movedM <= (body.sample ? SLACK_M : PUSH_OUT_M) + (fastestMps * Math.max(0, atMs - last.atMs)) / 1000;
}

/** Whether a delayed player can have been shown the body at `position`, in the epoch that they grabbed from. */
export function couldBeSeen(body: Body, position: Vec3, { flightS }: Grab, epoch: number, nowMs: number): boolean {
  const near = (point: Vec3): boolean => distance(point, position) <= SLACK_M;
  if (body.trail.some(near) || (body.state.mode !== "held" && near(readMotion(body.state).position))) return true;
  return flightS >= 0 && epoch === body.launch?.epoch && inFlight(body, position, flightS, nowMs, SLACK_M);
}

/** Whether `mover`, a body that the player owns, is near enough to have disturbed one at `position`. */
export function couldKnock(mover: Body, player: Witness, position: Vec3, nowMs: number): boolean {
  const { mode, streamed } = mover.state;
  if (mode === "flight" && !streamed) return inFlight(mover, position, Infinity, nowMs, KNOCK_M);
  const from = mode === "held" ? player.avatar()?.[mover.state.hand].position : mover.last.position;
  return from !== undefined && distance(from, position) <= KNOCK_M;
}

/** Negative if `a` came before `b` on the body's own timeline. */
export function compareGrabs(a: PendingGrab, b: PendingGrab): number {
  const flightS = ({ grab }: PendingGrab): number => (grab.flightS < 0 ? Number.MAX_VALUE : grab.flightS);
  return a.epoch - b.epoch || flightS(a) - flightS(b) || a.atMs - b.atMs;
}

/** Whether `rival` may have grabbed before `pending`, in a message that has yet to come. */
export function mayBeEarlier(body: Body, pending: PendingGrab, rival: Witness): boolean {
  const head = rival.avatar()?.head.position;
  if (!head || rival.seat === body.state.holder || body.pending.some(({ seat }) => seat === rival.seat)) return false;
  const from = pending.grab.flightS >= 0 && rival.seat !== body.state.by ? body.launch?.position : undefined;
  const nearest = from ? nearestOnSegment(flat(from), flat(pending.position), flat(head)) : pending.position;
  if (flatDistance(nearest, head) > RIVAL_M) return false;
  if (pending.grab.flightS < 0 || pending.grab.landed) return rival.sampleMs < pending.atMs;
  const watch = body.watches.get(rival.seat);
  return !watch || watch.tenure < pending.epoch || watch.clearS < pending.grab.flightS - 0.001;
}

// What the server can tell about a grab without running any physics.
import { readMotion } from "../../schema/shared.ts";
import { distance, flat, flatDistance, nearestOnSegment, type Vec3 } from "../../schema/vector.ts";
import type { Body, Claim, Witness } from "./body.ts";

/** Covers easing, and the path between two samples. */
const SLACK_M = 0.5;
/** Sideways speed that a bounce can add to a launch. */
const BOUNCE_MPS = 2;
const GRAVITY_MPS2 = 9.81;
/** An arm's length and a step. Nobody further from a body is waited for. */
const RIVAL_M = 1.6;

/** Whether the body can have been at `position` on a player's screen, `flightS` into its last flight or -1. */
export function couldBeAt(body: Body, position: Vec3, flightS: number, lastHolder: Witness | undefined): boolean {
  const { state, launch, trail } = body;
  const near = (point: Vec3): boolean => distance(point, position) <= SLACK_M;
  if (trail.some(near) || (state.mode !== "held" && near(readMotion(state).position))) return true;
  if (launch && flightS >= 0) {
    const { speedMps } = launch;
    const farthestM = (speedMps + BOUNCE_MPS) * flightS + SLACK_M;
    const highestM = launch.position.y + speedMps ** 2 / (2 * GRAVITY_MPS2) + SLACK_M;
    if (flatDistance(launch.position, position) <= farthestM && position.y <= highestM) return true;
  }
  const reachM = SLACK_M + state.reachM;
  const inHand = (hand: Vec3): boolean => distance(hand, position) <= reachM;
  return (
    lastHolder?.recentAvatars().some(({ left, right }) => inHand(left.position) || inHand(right.position)) ?? false
  );
}

/** Negative if `a` came before `b` on the body's own timeline. */
export function compareClaims(a: Claim, b: Claim): number {
  const flightS = ({ grab }: Claim): number => (grab.flightS < 0 ? Number.MAX_VALUE : grab.flightS);
  return a.tenure - b.tenure || flightS(a) - flightS(b) || a.atMs - b.atMs;
}

/** Whether `rival` may have grabbed before `claim`, in a message that has yet to come. */
export function mayBeEarlier(body: Body, claim: Claim, rival: Witness): boolean {
  const head = rival.avatar()?.head.position;
  if (!head || rival.seat === body.state.holder || body.claims.some(({ seat }) => seat === rival.seat)) return false;
  const from = claim.grab.flightS >= 0 && rival.seat !== body.state.by ? body.launch?.position : undefined;
  const nearest = from ? nearestOnSegment(flat(from), flat(claim.position), flat(head)) : claim.position;
  if (flatDistance(nearest, head) > RIVAL_M) return false;
  if (claim.grab.flightS < 0 || claim.grab.landed) return rival.sampleMs < claim.atMs;
  const watch = body.watches.get(rival.seat);
  return !watch || watch.tenure < claim.tenure || watch.clearS < claim.grab.flightS - 0.001;
}

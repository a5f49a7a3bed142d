// A path is traced among the scenery alone, and only its owner decides what a free body in its way does to it. Everyone
// else stops at that body until the owner has either hit it, which ends the flight, or got past it.
import type { Physics } from "../../../netcode/physics.ts";
import type { Solid } from "../../../netcode/strike/solid.ts";
import { sweep } from "../../../netcode/strike/sweep.ts";
import type { Pose } from "../../../schema/pose.ts";
import { distance, dot } from "../../../schema/vector.ts";
import type { Episode } from "./episode.ts";
import type { Flight } from "./flight.ts";

/** A body as this client draws it. */
interface DrawnBody {
  readonly solid: Solid | undefined;
  readonly current: Episode;
  readonly pose: Pose;
  readonly flight: Flight | undefined;
  readonly physics: Physics | undefined;
  readonly owned: boolean;
  readonly anchored: boolean;
  readonly behind: boolean;
}

/** Whether it is for this client to find what the body hits. Another player may have taken it over. */
const decides = ({ owned, behind }: DrawnBody): boolean => owned && !behind;

/** An owner who has been shown this much beyond a touch has not found a hit there. */
const PASSED_S = 0.1;

/** How much of each flight that has had to stop this client reports as shown. */
const reportedS = new WeakMap<Flight, number>();

/** The owner's view may be waiting for this client's, so one that has stopped lets it go far enough to decide. */
export const shownForOthers = (flight: Flight): number => Math.max(flight.shownS, reportedS.get(flight) ?? 0);

/** Takes back the part of this frame's flight, from `fromS` on, that may be false. Returns whether there was any. */
export function stopAtObstacle(body: DrawnBody, fromS: number, bodies: readonly DrawnBody[]): boolean {
  const { flight, current } = body;
  if (!flight || decides(body) || body.anchored || current.owner === 0) return false;
  const ownerS = body.behind ? undefined : current.watches.get(current.owner)?.newest?.value.shownS;
  const sureS = (ownerS ?? 0) - PASSED_S;
  const stopS = touchS(body, flight, Math.max(fromS, sureS), bodies);
  if (stopS >= flight.shownS) return false;
  flight.shownS = stopS;
  reportedS.set(flight, stopS + 2 * PASSED_S);
  return true;
}

/** The flight time, between `fromS` and what is shown, at which the body first runs into another free one. */
function touchS(body: DrawnBody, { path, shownS }: Flight, fromS: number, bodies: readonly DrawnBody[]): number {
  const solids = body.physics?.solids;
  if (!solids || fromS >= shownS) return Infinity;
  const timeAt = (share: number): number => fromS + share * (shownS - fromS);
  const mover = { solid: body.solid!, at: (share: number) => path.at(timeAt(share)) };
  const position = path.positionAt(timeAt(0));
  const sweptM = mover.solid.radiusM + 2 * distance(position, path.positionAt(timeAt(1)));
  let firstS = Infinity;
  for (const other of bodies) {
    const { solid, pose } = other;
    if (!solid || distance(position, pose.position) > sweptM + solid.radiusM) continue;
    if (other.current.mode === "held" || other === body || (decides(other) && !body.behind)) continue;
    const touch = sweep(solids, mover, { solid, at: () => pose });
    if (touch && dot(mover.at(touch.share).velocity, touch.normal) > 0) firstS = Math.min(firstS, timeAt(touch.share));
  }
  return firstS;
}

import { type Avatar, HANDS } from "../../schema/tracks.ts";
import { distance, flatDistance, length } from "../../schema/vector.ts";
import { STEP_S } from "../physics.ts";
import type { Path } from "./path.ts";

/** How far to the side of the head, and above it, a hand can take hold of something. */
export const ARM_M = 1.05;
const OVERHEAD_M = 0.9;
const WALK_MPS = 1.2;
/** A player may already be walking when the flight appears. */
const HEAD_START_S = 0.3;
/** A walker meets the flight about this long before it passes closest to where they stood. */
const MEETING_S = 0.15;
const REACTION_S = 0.25;
/** A body that is let go this gently, this near a hand, is being passed to it. */
const OFFER_MPS = 1.5;
const OFFER_M = 0.35;
/** A flight comes towards a player if it gets this much nearer to them. */
const APPROACH_M = 0.25;

/** The part of a flight, before it lands, in which a player could catch it. */
export interface Chance {
  fromS: number;
  /** The player can reach it from where they stand, without walking. */
  firm: boolean;
}

/**
 * A player's next chance, given how much of the flight they have been shown. A body that starts within their reach is
 * theirs to take only if it is offered to their hand or comes towards them. Otherwise, as for its thrower, they get no
 * chance while it is on its way out, and are not expected to run after it.
 */
export function nextChance(
  path: Path,
  avatar: Avatar,
  shownS: number,
  thrower: boolean,
  armM = ARM_M,
): Chance | undefined {
  const head = avatar.head.position;
  const last = Math.round(path.landS / STEP_S);
  const gapM = (i: number): number => {
    const { position } = path.steps[i]!;
    return position.y > head.y + OVERHEAD_M ? Infinity : flatDistance(position, head) - armM;
  };
  let [nearest, first] = [0, 0];
  while (nearest < last && gapM(nearest + 1) < gapM(nearest)) nearest++;
  const { position, velocity } = path.steps[0]!;
  const offered =
    length(velocity) < OFFER_MPS && HANDS.some((hand) => distance(avatar[hand].position, position) < OFFER_M);
  if (offered && !thrower && shownS <= path.landS) return { fromS: 0, firm: true };
  const approaching = !thrower && gapM(0) - gapM(nearest) > APPROACH_M;
  while (!approaching && first <= last && gapM(first) <= 0) first++;
  if (first > last) return shownS <= path.landS ? { fromS: thrower ? 0 : path.landS, firm: false } : undefined;
  let closest: number | undefined;
  for (let i = Math.max(first, Math.ceil(shownS / STEP_S)); i <= last; i++) {
    if (gapM(i) <= 0) {
      while (i > first && gapM(i - 1) <= 0) i--;
      // Nobody catches sooner than they can react, unless the flight is past them by then.
      return { fromS: Math.max(i * STEP_S, Math.min(REACTION_S, nearest * STEP_S - MEETING_S)), firm: true };
    }
    const walkM = thrower || first > 0 ? 0 : WALK_MPS * (i * STEP_S - Math.max(shownS, -HEAD_START_S));
    if (i * STEP_S >= REACTION_S && gapM(i) <= walkM && (closest === undefined || gapM(i) < gapM(closest))) closest = i;
  }
  if (closest === undefined) return undefined;
  return {
    fromS: nearest * STEP_S < REACTION_S && !approaching ? path.landS : closest * STEP_S - MEETING_S,
    firm: false,
  };
}

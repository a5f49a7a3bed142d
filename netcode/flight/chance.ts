import { flatDistance, type Vec3 } from "../../schema/vector.ts";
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

/** The part of a flight, before it lands, in which a player could catch it. */
export interface Chance {
  fromS: number;
  /** Within reach from where they stand. Otherwise they would have to walk. */
  firm: boolean;
}

/**
 * A player's next chance, given how much of the flight they have been shown. The thrower gets none while the body is
 * on its way out of their reach, and is not expected to run after it.
 */
export function nextChance(path: Path, head: Vec3, shownS: number, thrower: boolean, armM = ARM_M): Chance | undefined {
  const last = Math.round(path.landS / STEP_S);
  const gapM = (i: number): number => {
    const { position } = path.steps[i]!;
    return position.y > head.y + OVERHEAD_M ? Infinity : flatDistance(position, head) - armM;
  };
  let first = 0;
  if (thrower) {
    while (first <= last && gapM(first) <= 0) first++;
    if (first > last) return shownS <= path.landS ? { fromS: 0, firm: false } : undefined;
  }
  let closest: number | undefined;
  for (let i = Math.max(first, Math.ceil(shownS / STEP_S)); i <= last; i++) {
    if (gapM(i) <= 0) {
      while (i > first && gapM(i - 1) <= 0) i--;
      return { fromS: i * STEP_S, firm: true };
    }
    const walkM = thrower ? 0 : WALK_MPS * (i * STEP_S - Math.max(shownS, -HEAD_START_S));
    if (gapM(i) <= walkM && (closest === undefined || gapM(i) < gapM(closest))) closest = i;
  }
  return closest === undefined ? undefined : { fromS: Math.max(0, closest * STEP_S - MEETING_S), firm: false };
}

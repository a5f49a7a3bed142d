// How fast a viewer is shown a flight: at true speed, except that it must not run ahead of a delayed player who may
// yet catch it (local perception filters, Ryan and Sharkey 1998).
import { smoothstep } from "../../schema/vector.ts";
import type { Chance } from "./chance.ts";

/** A contested flight pauses at this much flight time before its landing, so that it waits clear of the floor. */
const HOVER_S = 0.1;
/** Chances that start closer together than this are a contest, in which neither player waits for the other. */
const CONTEST_S = 0.1;

/** A flight time that the viewer may pass only together with another player. */
export interface Gate {
  /** Where the flight starts to slow. */
  slowS: number;
  waitS: number;
  /** How much of the flight that player, as drawn here, has been shown. Negative if it has yet to reach them. */
  shownS: number;
  /** Once they reach `waitS` the gate is open; otherwise the viewer goes on at their pace. */
  opens: boolean;
}

/**
 * The gate that another player's chance sets. A viewer who has a chance no later than theirs sees the flight at true
 * speed, and only the landing waits.
 */
export function gateFor(theirs: Chance, shownS: number, own: Chance | undefined, landS: number, slowS: number): Gate {
  const hoverS = Math.max(0, landS - HOVER_S);
  const earlier = own && theirs.firm === own.firm ? theirs.fromS < own.fromS - CONTEST_S : theirs.firm;
  if (!own || earlier) return { slowS, waitS: Math.min(theirs.fromS, hoverS), shownS, opens: false };
  return { slowS: hoverS - HOVER_S / 2, waitS: hoverS, shownS, opens: true };
}

/** The flight time to draw after a frame of `stepS`. */
export function pace(flightS: number, stepS: number, gates: readonly Gate[]): number {
  let nextS = flightS + stepS;
  let nearest: Gate | undefined;
  for (const gate of gates) {
    if (gate.opens && gate.shownS >= gate.waitS - 0.002) continue;
    nextS = Math.min(nextS, Math.max(flightS, gate.waitS, gate.shownS));
    if (!nearest || gate.waitS < nearest.waitS) nearest = gate;
  }
  if (!nearest || flightS >= nearest.waitS || flightS <= nearest.slowS) return nextS;
  // Time runs as s + extra * smoothstep(s / T). `extra` is worked out afresh each frame, since links change.
  const spanS = nearest.waitS - nearest.slowS;
  const u = (flightS - nearest.slowS) / spanS;
  const extraS = Math.max(0, flightS + stepS - nearest.shownS) / Math.max(1e-6, 1 - smoothstep(u));
  return Math.min(nextS, flightS + stepS / (1 + (extraS * 6 * u * (1 - u)) / spanS));
}

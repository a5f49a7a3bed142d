// How fast a viewer is shown a flight: at true speed, except that it must not run ahead of a delayed player who may
// yet catch it (local perception filters, Ryan and Sharkey 1998).
import { clamp, length, smoothstep } from "../../schema/vector.ts";
import type { Path } from "./path.ts";

/** A short wait is taken up within this far of the hand, as a soft catch would take it. */
const CUSHION_M = 0.26;
/** Waits up to the first of these go wholly into the cushion. From the second on, they are spread over the flight. */
const SHORT_WAIT_S = 0.14;
const LONG_WAIT_S = 0.6;
/** Over a long wait it is unknown where the hand will be, so the flight waits this much sooner, at arm's length. */
const UNSURE_M = 0.65;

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
 * Where a flight slows for a player who will take it at `meetS`, and of whom the viewer hears `lagS` late. The longer
 * the wait, the earlier the slowing starts, with no step between a cushion and the whole flight.
 */
export function approach(path: Path, meetS: number, lagS: number): Pick<Gate, "slowS" | "waitS"> {
  const speedMps = Math.max(1, length(path.at(meetS).velocity));
  const spread = clamp((lagS - SHORT_WAIT_S) / (LONG_WAIT_S - SHORT_WAIT_S), 0, 1);
  const waitS = meetS - Math.min(meetS / 2, (spread * UNSURE_M) / speedMps);
  return { slowS: Math.max(0, (1 - spread) * (waitS - CUSHION_M / speedMps)), waitS };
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

// How fast a viewer is shown a flight: at true speed, except that it must not run ahead of a delayed player who may
// yet catch it (local perception filters, Ryan and Sharkey 1998).
import { clamp, length, smoothstep } from "../../schema/vector.ts";
import type { Path } from "./path.ts";

/** A short wait is taken up within this far of the hand, as a soft catch would take it. */
const CUSHION_M = 0.26;
/** The cushion takes this much of any wait, and the rest is spread over the flight. */
const SHORT_WAIT_S = 0.14;
/** Over a long wait it is unknown where the hand will be, so the flight waits this much sooner, at arm's length. */
const UNSURE_M = 0.65;
/** Between these waits the hand's place becomes unknown, and the cushion gives up its share. */
const SURE_WAIT_S = 0.3;
const UNSURE_WAIT_S = 1;

/** A flight time that the viewer may pass only together with another player. */
export interface Gate {
  /** Where the flight starts to slow, and where its cushion starts. */
  slowS: number;
  cushionS: number;
  /** The share of the wait that the cushion takes. */
  cushioned: number;
  waitS: number;
  /** How much of the flight that player, as drawn here, has been shown. Negative if it has yet to reach them. */
  shownS: number;
  /** Once they reach `waitS` the gate is open; otherwise the viewer goes on at their pace. */
  opens: boolean;
}

export type Approach = Omit<Gate, "shownS" | "opens">;

/**
 * How a flight slows, from `slowS` on, for a player who will take it at `meetS` and of whom the viewer hears `lagS`
 * late. The speed at each place falls smoothly as the wait grows.
 */
export function approach(path: Path, slowS: number, meetS: number, lagS: number): Approach {
  const speedMps = Math.max(1, length(path.at(meetS).velocity));
  const unsure = clamp((lagS - SURE_WAIT_S) / (UNSURE_WAIT_S - SURE_WAIT_S), 0, 1);
  const waitS = meetS - Math.min(meetS / 2, (unsure * UNSURE_M) / speedMps);
  const cushioned = (1 - unsure) * Math.min(1, SHORT_WAIT_S / lagS);
  return { slowS, cushionS: Math.max(slowS, waitS - CUSHION_M / speedMps), cushioned, waitS };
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
  // Time runs as s + extra * smoothstep(s / T), over the flight and over the cushion. Links change, so what is left of
  // the wait is worked out afresh each frame.
  const { slowS, cushionS, cushioned, waitS, shownS } = nearest;
  let [density, left] = [0, 0];
  for (const [fromS, share] of [
    [slowS, 1 - cushioned],
    [cushionS, cushioned],
  ] as const) {
    const u = clamp((flightS - fromS) / (waitS - fromS), 0, 1);
    density += (share * 6 * u * (1 - u)) / (waitS - fromS);
    left += share * (1 - smoothstep(u));
  }
  const extraS = Math.max(0, flightS + stepS - shownS) / Math.max(1e-6, left);
  return Math.min(nextS, flightS + stepS / (1 + extraS * density));
}

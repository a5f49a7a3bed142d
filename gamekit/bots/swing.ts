import { clamp } from "../../schema/vector.ts";

/** A swing goes this far back and through at most, and a gentle one takes about this long to each side. */
const BACKSWING_M = 0.35;
const SWING_S = 0.08;

/**
 * How far a bat is ahead of the place of contact, given how far it was in the last frame. It draws back, and swings
 * through so as to have the stroke's speed at the stroke's time. With no stroke it comes to rest.
 */
export function swing(swungM: number, nowMs: number, stroke?: { timeMs: number; speedMps: number }): number {
  if (!stroke?.speedMps) return 0.9 * swungM;
  const { speedMps, timeMs } = stroke;
  const reachM = clamp(speedMps * SWING_S, -BACKSWING_M, BACKSWING_M);
  const angle = ((speedMps / reachM) * (nowMs - timeMs)) / 1000;
  if (angle < -Math.PI / 2) return swungM + 0.25 * (-reachM - swungM);
  return reachM * Math.sin(Math.min(angle, Math.PI / 2));
}

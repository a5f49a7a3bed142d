// Meters of how things moved on one screen.
import { distance, type Vec3 } from "../../../schema/vector.ts";
import type { GameView } from "../view.ts";
import type { Meter } from "./meter.ts";

/** A step across a longer gap between frames is the screen's doing, and not the netcode's. */
const LONGEST_FRAME_MS = 50;
/** No lag is found that is longer than this. */
const LONGEST_LAG_MS = 1500;
const LAG_EVERY_MS = 200;
/** A point that moves less than this in a frame is at rest, and so shows no lag. */
const STILL_M = 0.0005;

/**
 * The furthest, in metres, that any of some points was drawn from its place in the frame before. With `speedsIn`,
 * which gives each point's speed in m/s, it counts only what that speed does not explain.
 */
export function largestStep<View extends GameView>(
  pointsIn: (view: View) => Vec3[],
  speedsIn?: (view: View) => number[],
): Meter<View> {
  let largestM: number | undefined;
  return {
    see(view, before) {
      const [points, earlier] = [pointsIn(view), pointsIn(before)];
      if (view.nowMs - before.nowMs > LONGEST_FRAME_MS || points.length !== earlier.length) return;
      const speedsMps = speedsIn?.(view);
      points.forEach((point, i) => {
        const explainedM = (Math.abs(speedsMps?.[i] ?? 0) * (view.nowMs - before.nowMs)) / 1000;
        largestM = Math.max(largestM ?? 0, distance(point, earlier[i]!) - explainedM);
      });
    },
    read: () => largestM,
  };
}

/** How many milliseconds earlier the `real` point was where the `drawn` one is, at the median. */
export function lag<View extends GameView>(
  real: (view: View) => Vec3 | undefined,
  drawn: (view: View) => Vec3 | undefined,
): Meter<View> {
  const past: { atMs: number; point: Vec3 }[] = [];
  const lagsMs: number[] = [];
  let sampledMs = -Infinity;
  return {
    see(view, before) {
      const { nowMs } = view;
      const point = real(view);
      if (!point) return;
      past.push({ atMs: nowMs, point });
      if (nowMs - sampledMs < LAG_EVERY_MS) return;
      while (past[0]!.atMs < nowMs - LONGEST_LAG_MS) past.shift();
      const [shown, earlier] = [drawn(view), drawn(before)];
      if (!shown || !earlier || distance(shown, earlier) < STILL_M) return;
      sampledMs = nowMs;
      const nearest = past.reduce((a, b) => (distance(b.point, shown) <= distance(a.point, shown) ? b : a));
      lagsMs.push(nowMs - nearest.atMs);
    },
    read: () => lagsMs.toSorted((a, b) => a - b)[lagsMs.length >> 1],
  };
}

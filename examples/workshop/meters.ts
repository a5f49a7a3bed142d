// What each netcode costs a rally, as one screen shows it. The page's result and simulations use the same meters.
import { type Meter, Meters } from "colyseus-lagroom/client";
import { bodyIn, type WorkshopView } from "./client.ts";
import { BALL } from "./rules/layout.ts";

/** The furthest that the ball moved from one frame of a rally to the next, in metres. */
export const ballStep = (): Meter<WorkshopView> =>
  Meters.largestStep((view) => (view.stage === "rally" ? [bodyIn(view, BALL.id)!.pose.position] : []));

/** The mean time from one stroke of a rally to the next, in seconds. */
export function strokeGap(): Meter<WorkshopView> {
  let struckMs = 0;
  return Meters.mean(({ stage, strokes, nowMs }, before) => {
    const served = before.stage !== "rally";
    if (stage !== "rally" || (!served && strokes === before.strokes)) return undefined;
    const gapS = (nowMs - struckMs) / 1000;
    struckMs = nowMs;
    return served ? undefined : gapS;
  });
}

// How fire's throws looked on one screen.
import { type Meter, Meters } from "../../api/client.ts";
import { ThrowCount } from "./rules/throws.ts";
import type { FireView } from "./client.ts";
import { holderIn, onFloor } from "./seen.ts";

export const extinguisherStep = (): Meter<FireView> =>
  Meters.largestStep(({ bodies }) => bodies.map(({ pose }) => pose.position));

export interface Catches {
  /** Throws that their receivers caught. */
  caught: number;
  /** Those of them that this screen drew on the floor. */
  ghostDrops: number;
  /** The mean time for which this screen drew a throw before it reached a hand or the floor. */
  airS: number;
}

/** Counts throws and drops as this screen showed them. Drops beyond those that the server counted never happened. */
export function catches(): Meter<FireView, Catches> {
  const seen = new ThrowCount();
  let [started, landed, trueDrops, flightMs, airMs] = [false, false, 0, 0, 0];
  return {
    see(view, before) {
      const [holder, earlier] = [holderIn(view), holderIn(before)];
      if (!started && earlier !== 0) seen.grab(earlier, false, before.nowMs);
      started ||= earlier !== 0;
      if (!started) return;
      trueDrops += view.drops - before.drops + view.trackingDrops - before.trackingDrops;
      landed ||= onFloor(view);
      if (holder === 0 && !landed) flightMs += view.nowMs - before.nowMs;
      if (holder === earlier) return;
      if (holder === 0) return seen.release(view.nowMs);
      const { throws } = seen;
      seen.grab(holder, landed, view.nowMs);
      if (seen.throws > throws) airMs += flightMs;
      [landed, flightMs] = [false, 0];
    },
    read() {
      if (seen.throws === 0) return undefined;
      const caught = Math.max(0, seen.throws - trueDrops);
      const ghostDrops = Math.min(caught, Math.max(0, seen.drops - trueDrops));
      return { caught, ghostDrops, airS: airMs / seen.throws / 1000 };
    },
  };
}

import { Meters } from "../../../api/client.ts";
import type { NetcodeGuide } from "../../../api/three.ts";
import { INTERVAL_MS } from "../rules/breaks.ts";
import type { ThresholdView } from "../client.ts";

const SAME = "The netcode makes no difference here, since the breaks in the force are sent ahead.";

/** At an interval's first frame: whether it had already begun by the frame before, when no word of it had come. */
function heardLate(view: ThresholdView, before: ThresholdView): boolean | undefined {
  if (view.step !== "feel" || before.step === "feel") return undefined;
  return view.progress * INTERVAL_MS > view.nowMs - before.nowMs;
}

const guide: NetcodeGuide<ThresholdView> = {
  watchFor: { adaptive: SAME, reference: SAME },
  meters: () => [
    Meters.worded(Meters.count(heardLate), ({ yes, of }) => `Intervals that the network cut short: ${yes} of ${of}.`),
  ],
};

export default guide;

import { Meters } from "../../../api/client.ts";
import { lengthOf, type NetcodeGuide } from "../../../api/three.ts";
import { catches, extinguisherStep } from "../catches.ts";
import type { FireView } from "../client.ts";

const guide: NetcodeGuide<FireView> = {
  watchFor: {
    adaptive: "Watch a throw: it flies more slowly on a slow network, and ends in the catcher's hand.",
    reference: "Watch a throw: on a slow network it hits the floor, then jumps to the catcher's hand.",
  },
  meters: () => [
    Meters.worded(
      catches(),
      ({ caught, ghostDrops, airS }) =>
        `Catches that looked like drops: ${ghostDrops} of ${caught}.\nA throw's time in the air: ${airS.toFixed(1)} s.`,
    ),
    Meters.worded(extinguisherStep(), (stepM) => `The extinguisher's largest jump: ${lengthOf(stepM)}.`),
  ],
};

export default guide;

import { Meters } from "../../../api/client.ts";
import { lengthOf, type NetcodeGuide } from "../../../api/three.ts";
import type { BalloonView } from "../client.ts";

const otherHands = ({ styluses, seat }: BalloonView) =>
  styluses.filter((stylus) => stylus.seat !== seat).map(({ hand }) => hand.position);

const guide: NetcodeGuide<BalloonView> = {
  watchFor: {
    adaptive: "Watch the styluses: each follows its own player's hand at once, and is drawn late for the other.",
    reference: "Watch the styluses: on a slow network one trails its own player's hand, and bursts fewer.",
  },
  meters: () => [
    Meters.worded(Meters.stylusLag(), (lagMs) => `Your stylus trailed your hand by ${Math.round(lagMs)} ms.`),
    Meters.worded(
      Meters.largestStep(otherHands),
      (stepM) => `The largest jump of another's stylus: ${lengthOf(stepM)}.`,
    ),
  ],
};

export default guide;

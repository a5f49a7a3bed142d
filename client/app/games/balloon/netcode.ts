import { worded } from "../../../net/effects/meter.ts";
import { largestStep } from "../../../net/effects/motion.ts";
import { stylusLag } from "../../../net/effects/stylus.ts";
import type { BalloonView } from "../../../net/games/balloon.ts";
import { lengthOf, type NetcodeGuide } from "../netcode.ts";

const otherHands = ({ styluses, seat }: BalloonView) =>
  styluses.filter((stylus) => stylus.seat !== seat).map(({ hand }) => hand.position);

const guide: NetcodeGuide<BalloonView> = {
  watchFor: {
    adaptive: "Watch the styluses: each follows its own player's hand at once, and is drawn late for the other.",
    reference: "Watch the styluses: on a slow network one trails its own player's hand, and bursts fewer.",
  },
  meters: () => [
    worded(stylusLag(), (lagMs) => `Your stylus trailed your hand by ${Math.round(lagMs)} ms.`),
    worded(largestStep(otherHands), (stepM) => `The largest jump of another's stylus: ${lengthOf(stepM)}.`),
  ],
};

export default guide;

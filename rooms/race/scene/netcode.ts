import { Meters } from "../../../api/client.ts";
import { lengthOf, type NetcodeGuide } from "../../../api/three.ts";
import type { CarView, RaceView } from "../client.ts";

const rivals = ({ cars, seat }: RaceView): CarView[] => cars.filter((car) => car.seat !== seat);

const guide: NetcodeGuide<RaceView> = {
  watchFor: {
    adaptive: "Watch the bends: a car answers its driver at once. Rivals are predicted, so they may slide into place.",
    reference: "Watch the bends: on a slow network every car answers its driver late, and weaves.",
  },
  meters: () => [
    Meters.worded(
      Meters.mean(({ seat, holdMs }: RaceView) => (seat === 0 ? undefined : holdMs)),
      (holdMs) => `Your car answered your controls ${Math.round(holdMs)} ms late.`,
    ),
    Meters.worded(
      Meters.largestStep(
        (view: RaceView) => rivals(view).map(({ pose }) => pose.position),
        (view) => rivals(view).map(({ speedMps }) => speedMps),
      ),
      (stepM) => `The largest jump of another's car: ${lengthOf(stepM)}.`,
    ),
  ],
};

export default guide;

import { type Meter, Meters } from "../../../api/client.ts";
import { lengthOf, type NetcodeGuide } from "../../../api/three.ts";
import { ForceLog } from "../rules/forces.ts";
import type { RingView } from "../client.ts";

/** The RMS change of the force on one's own stylus from frame to frame, in newtons, once the carry has begun. */
function forceJump(): Meter<RingView> {
  const log = new ForceLog();
  return {
    see: ({ seat, carryS, nowMs, force }) => void (seat !== 0 && carryS !== undefined && log.add(nowMs, force)),
    read: () => (log.profileN.length > 0 ? ForceLog.jumpN([log]) : undefined),
  };
}

const guide: NetcodeGuide<RingView> = {
  watchFor: {
    adaptive: "Watch the ring: on a bad network it still follows the hands at once, but the grip is softer.",
    reference: "Watch the ring: on a bad network it answers the hands late, and the force jerks.",
  },
  meters: () => [
    Meters.worded(forceJump(), (jumpN) => `The force's typical jerk: ${jumpN.toFixed(2)} N.`),
    Meters.worded(
      Meters.largestStep(({ ring, carryS }: RingView) =>
        carryS !== undefined && ring.holder ? [ring.pose.position] : [],
      ),
      (stepM) => `The ring's largest jump while carried: ${lengthOf(stepM)}.`,
    ),
    Meters.worded(
      Meters.mean(({ ring }: RingView) => (ring.holder ? Number(ring.waiting !== undefined) : undefined)),
      (share) => `Time spent waiting for the network: ${Math.round(100 * share)}%.`,
    ),
  ],
};

export default guide;

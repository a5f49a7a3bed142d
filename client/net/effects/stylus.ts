import { dominantHand } from "../../../schema/tracks.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import type { ScoredView } from "../scored/client.ts";
import type { Meter } from "./meter.ts";
import { lag } from "./motion.ts";

function ownHand({ avatars, seat }: ScoredView): Vec3 | undefined {
  const avatar = avatars.find((other) => other.seat === seat);
  return avatar?.[dominantHand(avatar)].position;
}

/** How many milliseconds a player's stylus was drawn behind their own hand. */
export const stylusLag = (): Meter<ScoredView> =>
  lag(ownHand, ({ styluses, seat }) => styluses.find((stylus) => stylus.seat === seat)?.hand.position);

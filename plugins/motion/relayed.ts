import { coarsen } from "../../schema/sample.ts";
import { Outgoing } from "../../schema/stream.ts";
import type { Vec3 } from "../../schema/vector.ts";

/** A sample that is being passed on. */
export class Relayed extends Outgoing {
  /** Whether every tier is sent it: an avatar's with a change of buttons, or a report that a player has given up on a flight. */
  pressing = false;
  /** Whether a newer one stands for it, or its sender has left, so that it would be taken for the seat's next player's. */
  needless = false;
  /** The time by which its track will have earned all the samples that it has been relayed. */
  paidMs = 0;
  /** Where its sender's head or its streamed body is. A body's track has one only in a busy room. */
  place: Vec3 | undefined;
  #coarse: Outgoing[] | undefined;

  inTier(tier: number): Outgoing {
    return tier === 0 ? this : ((this.#coarse ??= [])[tier] ??= new Outgoing(coarsen(this, tier), tier));
  }
}

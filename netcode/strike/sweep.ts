// Finds when two moving solids first touch within a frame, by conservative advancement (Mirtich 1996). An engine's own
// shape cast does not turn the shapes, and most of a bat's speed comes from its turn.
import { type Pose, turnBetween } from "../../schema/pose.ts";
import { distance, length, sub } from "../../schema/vector.ts";
import type { Contact, Solid, Solids } from "./solid.ts";

/** A frame is swept in this many pieces, each nearly straight, since a swing is an arc and a flight may bounce. */
const PIECES = 4;
/** The solids move at least this far between two queries, so a graze that is shallower may be missed. */
const LEAST_STEP_M = 0.002;
/** This bounds the cost of a graze at an absurd speed, at the price of longer steps. */
const MOST_STEPS = 32;
/** Solids this near each other touch. An engine's answers are least reliable at a gap of exactly 0. */
const SKIN_M = 0.0005;
const BISECTIONS = 8;

/** A solid on its way through one frame. `at` takes the share of the frame that has passed, from 0 to 1. */
export interface Mover {
  solid: Solid;
  at(share: number): Pose;
}

export interface Touch extends Contact {
  /** The share of the frame that had passed. It is 0 if they touched from the start. */
  share: number;
}

/** The first touch of `a` and `b` in the frame, if there is one. */
export function sweep(solids: Solids, a: Mover, b: Mover): Touch | undefined {
  const contactAt = (share: number): Contact | undefined => solids.contact(a.solid, a.at(share), b.solid, b.at(share));
  let [a1, b1] = [a.at(0), b.at(0)];
  for (let piece = 0; piece < PIECES; piece++) {
    const [from, to] = [piece / PIECES, (piece + 1) / PIECES];
    const [a0, b0] = [a1, b1];
    [a1, b1] = [a.at(to), b.at(to)];
    const shiftM = distance(sub(b1.position, a1.position), sub(b0.position, a0.position));
    if (distance(a0.position, b0.position) - shiftM > a.solid.radiusM + b.solid.radiusM) continue;
    // No point of one solid moves farther than this towards the other, so a step as long as the gap is safe.
    const travelM = shiftM + turnM(a.solid, a0, a1) + turnM(b.solid, b0, b1);
    const leastM = Math.max(LEAST_STEP_M, travelM / MOST_STEPS);
    for (let clear = from, share = from; ;) {
      const contact = contactAt(share);
      if (contact && contact.gapM <= SKIN_M) return narrow(contactAt, clear, { ...contact, share });
      if (share === to) break;
      clear = share;
      share = Math.min(to, share + Math.max((contact?.gapM ?? 0) - SKIN_M / 2, leastM) / travelM / PIECES);
    }
  }
  return undefined;
}

const turnM = ({ radiusM }: Solid, from: Pose, to: Pose): number =>
  radiusM * length(turnBetween(from.rotation, to.rotation));

/** Goes back from an overlap to a touch, given the last share at which the solids were `clear` of each other. */
function narrow(contactAt: (share: number) => Contact | undefined, clear: number, found: Touch): Touch {
  let touch = found;
  for (let i = 0; i < BISECTIONS && clear < touch.share && touch.gapM < SKIN_M / 10; i++) {
    const share = (clear + touch.share) / 2;
    const contact = contactAt(share);
    if (contact && contact.gapM <= SKIN_M) touch = { ...contact, share };
    else clear = share;
  }
  return touch;
}

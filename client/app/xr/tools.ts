import { otherHand } from "../../../netcode/authority/hold.ts";
import { HANDS } from "../../../schema/tracks.ts";
import { clamp } from "../../../schema/vector.ts";
import type { HandInput, Input } from "../../net/view.ts";
import { preferences } from "../preferences.ts";
import type { PageHeadset } from "./headset.ts";

/** The difference in the hands' heights that is full lock. */
const WHEEL_M = 0.25;
/** How far a pinch is moved sideways for full lock. */
const PINCH_M = 0.15;

function steering({ hands, kind }: PageHeadset): HandInput["stick"] {
  const { left, right } = hands;
  let wheel = left.bare && right.bare ? (left.pose.position.y - right.pose.position.y) / WHEEL_M : 0;
  // Of two pinches the throttle's steers, since neither hand is known while it is open.
  if (kind === "pinch")
    wheel = (left.grip && right.grip ? hands[preferences.hand] : left.grip ? left : right).draggedM / PINCH_M;
  const pedals = hands[preferences.hand].trigger - hands[otherHand(preferences.hand)].trigger;
  return {
    x: clamp(left.stick.x + right.stick.x + wheel, -1, 1),
    y: clamp(pedals + left.stick.y + right.stick.y, -1, 1),
  };
}

/** The input of a headset's player who stays at their stand, with a stylus or at a wheel. */
export function toolInput(headset: PageHeadset, mode: "stylus" | "drive"): Input {
  const input = headset.input();
  const stick = mode === "drive" ? steering(headset) : undefined;
  for (const hand of HANDS) {
    const { grip, trigger } = input[hand];
    // A press on a panel is not meant for the game.
    const free = !headset.panel?.isPointedAtBy(hand);
    input[hand] = {
      ...input[hand],
      grip: grip && (free || !headset.hands[hand].bare),
      trigger: trigger && free,
      stick,
    };
  }
  return input;
}

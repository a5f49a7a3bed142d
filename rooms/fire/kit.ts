import type { GameKit } from "../../api/bots.ts";
import { Meters } from "../../api/client.ts";
import { extinguisherStep } from "./catches.ts";
import type { FireView } from "./client.ts";
import { ThrowCount } from "./rules/throws.ts";
import { holderIn, onFloor } from "./seen.ts";
import { FireBot } from "./bot.ts";

export { holderIn };

/** Whether a viewer drew the extinguisher on the floor between its last holder and the frame at `index`. */
export function landedBefore(frames: FireView[], index: number): boolean {
  for (let i = index - 1; i >= 0 && holderIn(frames[i]) === 0; i--) {
    if (onFloor(frames[i]!)) return true;
  }
  return false;
}

/** Whether the hand that let go in the frame at `index` had a gap in its tracking. */
function letGoUntracked(own: FireView[], index: number): boolean {
  return own[index]!.untracked?.some((hand) => hand === own[index - 1]!.bodies[0]!.hand) === true;
}

/** Whether the throw before the frame at `index` passed a hand of this viewer's in a gap of its tracking. */
function passedUntracked(own: FireView[], index: number): boolean {
  for (let i = index - 1; i >= 0 && holderIn(own[i]) === 0; i--) {
    if (own[i]!.catchGap) return true;
  }
  return false;
}

export interface Touch {
  seat: number;
  /** Of the frame, in that seat's own view. */
  index: number;
  atMs: number;
  grab: boolean;
}

/** Every grab and release, as the player who made it saw it, in time order. */
export function touches(frames: FireView[][]): Touch[] {
  const found: Touch[] = [];
  frames.forEach((own, i) => {
    const seat = i + 1;
    own.forEach((frame, index) => {
      const grab = holderIn(frame) === seat;
      if (grab !== (holderIn(own[index - 1]) === seat)) found.push({ seat, index, atMs: frame.nowMs, grab });
    });
  });
  return found.sort((a, b) => a.atMs - b.atMs);
}

const kit: GameKit<FireView> = {
  bot: (random) => new FireBot(random),

  measure({ frames }) {
    const count = new ThrowCount();
    let ghostDrops = 0;
    for (const { seat, index, atMs, grab } of touches(frames)) {
      const { throws, drops } = count;
      if (grab && passedUntracked(frames[seat - 1]!, index)) count.catchGap(seat);
      if (grab) count.grab(seat, landedBefore(frames[seat - 1]!, index), atMs);
      else count.release(atMs, letGoUntracked(frames[seat - 1]!, index));
      if (count.throws === throws || count.drops > drops) continue;
      const sawFloor = (view: FireView[]): boolean => {
        const caught = view.findIndex((frame) => frame.nowMs >= atMs && holderIn(frame) === seat);
        return landedBefore(view, caught < 0 ? view.length : caught);
      };
      if (frames.some(sawFloor)) ghostDrops++;
    }
    const maxJumpM = Math.max(...frames.map((view) => Meters.measure(extinguisherStep(), view) ?? 0));
    const { throws, drops, trackingDrops, seatDrops } = count;
    return { throws, drops, trackingDrops, ghostDrops, maxJumpM, seatDrops };
  },
};

export default kit;

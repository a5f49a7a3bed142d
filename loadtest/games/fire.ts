import type { FireView } from "../../client/net/games/fire.ts";
import { EXTINGUISHER } from "../../games/fire/layout.ts";
import { ThrowCount } from "../../games/fire/throws.ts";
import { distance } from "../../schema/vector.ts";
import { FireBot } from "../bots/fire.ts";
import type { GameKit } from "./kit.ts";

/** With its centre this low, some part of the extinguisher is on the floor or within 3 cm of it. */
const FLOOR_M = Math.hypot(EXTINGUISHER.radiusM, EXTINGUISHER.heightM / 2) + 0.03;

export const holderIn = (frame: FireView | undefined): number => frame?.bodies[0]?.holder ?? 0;

/** Whether a viewer drew the extinguisher on the floor between its last holder and the frame at `index`. */
export function landedBefore(frames: FireView[], index: number): boolean {
  for (let i = index - 1; i >= 0 && holderIn(frames[i]) === 0; i--) {
    if (frames[i]!.bodies[0]!.pose.position.y <= FLOOR_M) return true;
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
      if (grab) count.grab(seat, landedBefore(frames[seat - 1]!, index), atMs);
      else count.release(atMs);
      if (count.throws === throws || count.drops > drops) continue;
      const sawFloor = (view: FireView[]): boolean => {
        const caught = view.findIndex((frame) => frame.nowMs >= atMs && holderIn(frame) === seat);
        return landedBefore(view, caught < 0 ? view.length : caught);
      };
      if (frames.some(sawFloor)) ghostDrops++;
    }
    let maxJumpM = 0;
    for (const view of frames) {
      for (let i = 1; i < view.length; i++) {
        maxJumpM = Math.max(
          maxJumpM,
          distance(view[i]!.bodies[0]!.pose.position, view[i - 1]!.bodies[0]!.pose.position),
        );
      }
    }
    return { throws: count.throws, drops: count.drops, ghostDrops, maxJumpM, seatDrops: count.seatDrops };
  },
};

export default kit;

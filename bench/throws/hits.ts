// What each player was shown of a swing at a ball. Only drawn frames are read: the ball is body 0, and the bat body 1.
import { FRAME_S } from "../../gamekit/bots/bot.ts";
import { IDENTITY, type Pose, relative } from "../../schema/pose.ts";
import { addScaled, dot, lerp, sub, type Vec3 } from "../../schema/vector.ts";
import { BAT_THICKNESS_M, RESTITUTION, TOUCH_M } from "./batter.ts";
import type { Frame } from "./court.ts";
import { ballIn } from "./flights.ts";

/** A ball has been returned once it is this far in front of where it was hit. */
const RETURNED_M = 0.5;

const batIn = (frame: Frame): Pose => frame.bodies[1]!.pose;

export interface Swing {
  /** On the striker's screen, the ball's course met the face of the bat. The other fields count only if it did. */
  hit: boolean;
  /** By seat, from 0: the ball was drawn going back, and stayed there. */
  returned: boolean[];
  /** By seat: the farthest that the ball's centre was drawn behind the bat's face. */
  throughM: number[];
  /** The ball's speed off the bat on the striker's screen, 28 to 70 ms after the hit, as a share of the true one. */
  speed: number;
}

/** The first frame by which the ball, as drawn or going on as it was, has come to the face of the drawn bat. */
function contactIn(view: Frame[], halfM: number, framesAhead: number): number {
  const local = (frame: Frame, position: Vec3): Vec3 =>
    relative(batIn(frame), { position, rotation: IDENTITY }).position;
  return view.findIndex((frame, i) => {
    if (i < 2) return false;
    const last = ballIn(view[i - 1]!);
    const before = local(view[i - 1]!, last);
    return [ballIn(frame), addScaled(last, sub(last, ballIn(view[i - 2]!)), framesAhead)].some((position) => {
      const after = local(frame, position);
      if (before.z >= -TOUCH_M || after.z < -TOUCH_M) return false;
      const { x, y } = lerp(before, after, (-TOUCH_M - before.z) / (after.z - before.z));
      return Math.abs(x) <= halfM && Math.abs(y) <= halfM;
    });
  });
}

/** Measures one swing by the player at `striker`, whose square blade is `2 * halfM` wide and meets the ball facing `ahead`. */
export function measureSwing(frames: Frame[][], striker: number, ahead: Vec3, halfM: number): Swing {
  const own = frames[striker]!;
  // A bounce that falls between two physics steps can be drawn turning just short of the bat.
  const index = [1, 2].map((framesAhead) => contactIn(own, halfM, framesAhead)).find((i) => i >= 0) ?? -1;
  if (index < 5 || index + 5 >= own.length) return { hit: false, returned: [], throughM: [], speed: NaN };
  const place = ballIn(own[index - 1]!);
  const aheadM = (position: Vec3): number => dot(sub(position, place), ahead);
  const speedOf = (where: (frame: Frame) => Vec3, from: number, to: number): number =>
    (aheadM(where(own[index + to]!)) - aheadM(where(own[index + from]!))) / ((to - from) * FRAME_S);
  const batMps = speedOf((frame) => batIn(frame).position, -1, 0);
  const trueMps = batMps + RESTITUTION * (batMps - speedOf(ballIn, -5, -3));
  const since = frames.map((view) => view.filter(({ nowMs }) => nowMs >= own[index]!.nowMs - 500));
  return {
    hit: true,
    returned: since.map((view) => {
      const gapsM = view.map((frame) => aheadM(ballIn(frame)));
      const leaves = (gapM: number, i: number): boolean =>
        gapM > RETURNED_M && [0, 1, 2].every((k) => gapsM[i - k]! > gapsM[i - k - 1]! + 0.005);
      return gapsM.some(leaves) && gapsM.at(-1)! > RETURNED_M;
    }),
    throughM: since.map((view) =>
      Math.max(0, ...view.map((frame) => aheadM(batIn(frame).position) + BAT_THICKNESS_M / 2 - aheadM(ballIn(frame)))),
    ),
    speed: speedOf(ballIn, 2, 5) / trueMps,
  };
}

/** The times at which a ball that is played along z comes back over the middle, until it falls below `lowestM`. */
export function returnsMs(view: Frame[], lowestM: number): number[] {
  const timesMs: number[] = [];
  let side = Math.sign(ballIn(view[0]!).z);
  for (const frame of view) {
    const { y, z } = ballIn(frame);
    if (y < lowestM) break;
    if (z * side > -0.3) continue;
    side = -side;
    timesMs.push(frame.nowMs);
  }
  // The first crossing is the serve.
  return timesMs.slice(1);
}

// What each player was shown of a throw, against its true flight. Only inputs and drawn frames are read.
import { rootMeanSquare } from "simple-statistics";
import { FRAME_MS, FRAME_S } from "../../gamekit/bots/bot.ts";
import { compose, relative } from "../../schema/pose.ts";
import { distance, length, type Vec3 } from "../../schema/vector.ts";
import { Parabola } from "./arc.ts";
import type { Frame } from "./court.ts";

/** A ball whose centre is drawn this low has reached the floor, though the frame of its bounce may be missing. */
const FLOORED_M = 0.2;
/** Speeds are taken over this many frames, which is 42 ms. */
const SPAN = 3;
/** Within this of the catcher's hand, a flight may slow. */
const NEAR_M = 0.5;
/** A ball that is drawn at less than this share of its true speed hangs. */
const HANGING = 0.1;
/** A held ball is in the hand once it is drawn this near it: the default reach, and a little more. */
const IN_HAND_M = 0.3;

export const ballIn = (frame: Frame): Vec3 => frame.bodies[0]!.pose.position;
const holderIn = (frame: Frame): number => frame.bodies[0]!.holder;
export const floored = (frame: Frame): boolean => holderIn(frame) === 0 && ballIn(frame).y < FLOORED_M;

/** One player's view of one throw. Speeds are shares of the true speed at the same place. */
export interface Sight {
  /** From the release, or for others the frame in which the ball leaves the hand, until it is in the catcher's. */
  durationMs: number;
  /** How much later than the links explain the ball is drawn leaving the hand. */
  lateMs: number;
  slowest: number;
  /** How far from the catcher's hand the slowest speed falls. */
  slowestAtM: number;
  /** The slowest speed until half a metre from the catcher's hand. */
  slowestAfar: number;
  fastest: number;
  hangMs: number;
  /** The RMS distance from the true arc, whatever the timing. */
  offArcM: number;
  /** The RMS distance from the true flight at its true pace, after the best constant shift in time. */
  arcErrorM: number;
  /** How far along the arc the ball is drawn beyond the place of the catch. */
  overshootM: number;
  /** The most by which one frame's step exceeds the true flight's. */
  jumpM: number;
  floored: boolean;
  /** Who holds it in the end, or 0. */
  holder: number;
}

export interface Pass {
  /** The seat that caught it on their own screen and was not refused, or 0 for a drop. */
  catcher: number;
  /** The true flight time up to the place of the catch. */
  trueMs: number;
  /** The thrower's `durationMs`, less `trueMs` and the two players' round trips. It is NaN for a drop. */
  addedMs: number;
  /** It was caught, and some screen drew it on the floor. */
  ghostDrop: boolean;
  /** Every screen ends with the same holder, and all or none drew it on the floor. */
  sameStory: boolean;
  /** How far the catcher's head had moved when they caught it. */
  ranM: number;
  /** By seat, from 0. */
  sights: Sight[];
}

/** Measures a throw by seat 1's right hand, which gave its `velocity`. Frames and one-way delays are by seat, from 0. */
export function measurePass(frames: Frame[][], delaysMs: number[]): Pass {
  const own = frames[0]!;
  const index = own.findIndex(({ input }) => input.right.velocity);
  const [held, release] = [own[index - 1]!, own[index]!];
  const from = compose(release.input.right.pose, relative(held.input.right.pose, held.bodies[0]!.pose)).position;
  const arc = new Parabola(from, release.input.right.velocity!);
  const catches = frames.slice(1).flatMap((view) => {
    const end = view.find((frame) => holderIn(frame) === frame.seat || floored(frame));
    return end && !floored(end) ? [end] : [];
  });
  const caught = catches.find(({ seat }) => holderIn(frames[seat - 1]!.at(-1)!) === seat) ?? catches[0];
  const catcher = caught?.seat ?? 0;
  const sights = frames.map((view, i) => {
    const dueMs = release.nowMs + (i === 0 ? 0 : delaysMs[0]! + delaysMs[i]!);
    return measureSight(view, arc, dueMs, caught);
  });
  const trueMs = 1000 * (caught ? arc.nearestS(ballIn(caught)) : arc.fallsToS(FLOORED_M));
  return {
    catcher,
    trueMs,
    addedMs: caught ? sights[0]!.durationMs - trueMs - 2 * (delaysMs[0]! + delaysMs[catcher - 1]!) : NaN,
    ghostDrop: !!caught && sights.some(({ floored }) => floored),
    sameStory: sights.every(({ holder, floored }) => holder === catcher && floored === !caught),
    ranM: caught ? distance(caught.input.head.position, frames[catcher - 1]![0]!.input.head.position) : NaN,
    sights,
  };
}

function measureSight(view: Frame[], arc: Parabola, dueMs: number, caught: Frame | undefined): Sight {
  const lastHeld = view.findLastIndex((frame) => holderIn(frame) === 1);
  const thrower = view[0]!.seat === 1;
  // A thrower's flight starts when the hand opens, whatever is drawn.
  const first = Math.min(view.length - 1, thrower ? view.findIndex(({ nowMs }) => nowMs >= dueMs) : lastHeld + 1);
  const after = view.slice(first);
  const inHand = (frame: Frame): boolean => {
    const hand = frame.avatars.find(({ seat }) => seat === caught?.seat)?.right.position;
    return holderIn(frame) === caught?.seat && !!hand && distance(hand, ballIn(frame)) <= IN_HAND_M;
  };
  const arrival = after.find(caught ? inHand : floored) ?? after.at(-1)!;
  const ends = after.findIndex((frame) => frame === arrival || floored(frame));
  const flight = after.slice(0, ends);
  const timesS = flight.map((frame) => arc.nearestS(ballIn(frame)));
  const landS = arc.fallsToS(0);
  const endS = caught ? arc.nearestS(ballIn(caught)) : landS;
  const hand = caught?.input.right.pose.position ?? arc.at(landS);
  const spans = flight.slice(SPAN).map((frame, i) => ({
    speed: (timesS[i + SPAN]! - timesS[i]!) / (SPAN * FRAME_S),
    gapM: distance(ballIn(frame), hand),
    before: timesS[i + SPAN]! < endS,
  }));
  const slowest = spans.reduce((a, b) => (a.speed <= b.speed ? a : b), { speed: NaN, gapM: NaN, before: true });
  const near = spans.findIndex(({ gapM, before }) => gapM < NEAR_M || !before);
  const afar = spans.slice(0, near < 0 ? undefined : near).map(({ speed }) => speed);
  const jumpsM = after.map((frame, i) => {
    const [a, b] = [ballIn(view[first + i - 1] ?? frame), ballIn(frame)];
    // The hand's last step, into the launch, is at the launch speed.
    const trueMps = length(arc.velocityAt(Math.min(landS, Math.max(0, arc.nearestS(a)))));
    return distance(a, b) - trueMps * FRAME_S;
  });
  const offArcM = flight.map((frame, i) => distance(ballIn(frame), arc.at(timesS[i]!)));
  return {
    durationMs: arrival.nowMs - after[0]!.nowMs,
    lateMs: after[0]!.nowMs - dueMs,
    slowest: slowest.speed,
    slowestAtM: slowest.gapM,
    // A flight that was never drawn had no speed.
    slowestAfar: afar.length > 0 ? Math.min(...afar) : 0,
    fastest: Math.max(0, ...spans.map(({ speed }) => speed)),
    hangMs: spans.filter(({ speed }) => Math.abs(speed) < HANGING).length * FRAME_MS,
    offArcM: offArcM.length > 0 ? rootMeanSquare(offArcM) : NaN,
    arcErrorM:
      flight.length > 0 ? arc.errorM(flight.map((frame) => ({ nowMs: frame.nowMs, position: ballIn(frame) }))) : NaN,
    overshootM: distance(arc.at(Math.max(endS, ...timesS)), arc.at(endS)),
    jumpM: Math.max(0, ...jumpsM),
    floored: after.some(floored),
    holder: holderIn(view.at(-1)!),
  };
}

/** The longest time for which the ball is drawn still, in no hand and clear of the floor, and when that begins. */
export function longestFreeze(view: Frame[]): { forMs: number; afterMs: number } {
  let [longest, fromMs] = [{ forMs: 0, afterMs: NaN }, view[0]!.nowMs];
  view.forEach((frame, i) => {
    const still = distance(ballIn(frame), ballIn(view[i - 1] ?? frame)) < 0.001;
    if (!still || holderIn(frame) !== 0 || ballIn(frame).y < 0.07) fromMs = frame.nowMs;
    if (frame.nowMs - fromMs > longest.forMs)
      longest = { forMs: frame.nowMs - fromMs, afterMs: fromMs - view[0]!.nowMs };
  });
  return longest;
}

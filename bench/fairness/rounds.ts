import { REACTION_MS } from "../../gamekit/bots/bot.ts";
import { tipOf } from "../../gamekit/stylus.ts";
import type { BalloonView } from "../../rooms/balloon/client.ts";
import { bursts, type Dent, press } from "../../rooms/balloon/rules/dent.ts";
import type { CubesView } from "../../rooms/cubes/client.ts";
import { missM } from "../../rooms/cubes/rules/cube.ts";
import { distance, type Vec3 } from "../../schema/vector.ts";

type View = CubesView | BalloonView;

/** One round, from the frame that first showed it to a player until the frame that no longer did. */
export interface Played {
  round: number;
  spentMs: number;
  /** How far the tip travelled meanwhile. */
  travelledM: number;
  /** The player did not reach the thing, but got to where it had been before they could react to its going. */
  overran: boolean;
}

const roundOf = (view: View): number | undefined => ("cubes" in view ? view.target?.round : view.round);
const ownTip = ({ styluses, seat }: View): Vec3 => tipOf(styluses.find((other) => other.seat === seat)!.hand);
const ownCube = ({ cubes, seat }: CubesView): Vec3 => cubes.find((other) => other.seat === seat)!.position;

/** Whether the motion in `frames` gets what the first of them shows, had it stayed there. */
function arrives([first, ...rest]: View[]): boolean {
  let [before, dent] = [first!, undefined as Dent | undefined];
  return rest.some((view) => {
    const from = before;
    before = view;
    if ("cubes" in first!)
      return missM(ownCube(from as CubesView), ownCube(view as CubesView), first.target!.position) <= 0;
    const balloon = first!.balloons.find(({ due }) => due.includes(view.seat))!;
    return bursts(balloon, (dent = press(balloon, dent, ownTip(from), ownTip(view))));
  });
}

/** Reads the rounds of a race from one player's frames. The last, which the time cut short, is left out. */
export function roundsOf(frames: View[]): Played[] {
  const starts = frames.flatMap((view, i) => (i === 0 || roundOf(view) !== roundOf(frames[i - 1]!) ? i : []));
  return starts.slice(0, -1).flatMap((start, i) => {
    const [round, end] = [roundOf(frames[start]!), starts[i + 1]!];
    if (round === undefined || roundOf(frames[end]!) === undefined) return [];
    const { nowMs, claims = [] } = frames[end]!;
    const reached = claims.some((claim) => claim.round === round && claim.unsettled);
    const tips = frames.slice(start, end + 1).map(ownTip);
    return {
      round,
      spentMs: nowMs - frames[start]!.nowMs,
      travelledM: tips.reduce((sum, tip, j) => sum + distance(tip, tips[j - 1] ?? tip), 0),
      overran: !reached && arrives(frames.slice(start).filter((view) => view.nowMs <= nowMs + REACTION_MS)),
    };
  });
}

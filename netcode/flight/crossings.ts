// Where a flight enters and leaves the room's goals. A crossing is an outcome, such as a basket, so a viewer is not
// shown it while a delayed player may have taken the body first.
import { Interest, type Watch } from "../../schema/tracks.ts";
import { type Bounds, inside, vec, type Vec3 } from "../../schema/vector.ts";
import { clip } from "../../schema/zone.ts";
import { STEP_S } from "../physics.ts";
import type { Course, Waypoint } from "./course.ts";
import { sprintS, type Stance } from "./interest.ts";
import type { Gate } from "./pace.ts";

/** A flight waits this long before a crossing. */
const SHORT_S = STEP_S / 4;
/** A catch or a strike can lie this far behind what its player last reported as clear. */
const MARGIN_S = 2 * STEP_S;
/** The report that a player is clear may wait this long for its turn. A flight that allows for it need not stop. */
const REPORT_S = 0.1;
/** No hand is there to hide a wait, so it is spread over this much of the flight. */
const SPREAD_S = 1;
/** Reports of flight times are rounded by less than this. */
const ROUNDING_S = 0.002;

type Claim = Pick<Watch, "interest" | "clearS"> & { shownS?: number };

/** Whether a player could still take the body before it makes the crossing at `crossingS`. */
const mayUndo = ({ interest, clearS, shownS = 0 }: Claim, crossingS: number): boolean =>
  interest !== Interest.none && Math.max(clearS, shownS) < crossingS + MARGIN_S;

/** The crossings that lie ahead of one viewer of one flight. */
export class Crossings {
  /** Their flight times, in order. */
  #timesS: number[] = [];

  constructor(readonly course: Course) {}

  /** The flight time until which an interception could undo one of them. */
  get stakeS(): number {
    return (this.#timesS.at(-1) ?? -Infinity) + MARGIN_S;
  }

  /** Searches the path afresh. A crossing that has just been passed still counts, since others wait for this viewer. */
  find(goals: readonly Bounds[], shownS: number): void {
    const points = goals.length === 0 ? [] : this.course.ahead(shownS - MARGIN_S - STEP_S);
    this.#timesS = points.length === 0 ? [] : crossingsOf(points, goals);
  }

  nextS(shownS: number): number {
    return this.#timesS.find((atS) => atS > shownS) ?? Infinity;
  }

  /** The next crossing that a rival could undo, unless the viewer's own hand goes for the body there, and so never waits. */
  doubtedS(shownS: number, own: Stance, theirs: Claim): number | undefined {
    const crossingS = this.#timesS.find((atS) => atS > shownS && mayUndo(theirs, atS));
    return crossingS !== undefined && own.interest === Interest.reaching && mayUndo(own, crossingS)
      ? undefined
      : crossingS;
  }

  /**
   * The gate that keeps the flight short of a crossing, for a rival who stands at `head` and has been shown `theirS`.
   * It slows from `trueS` at the earliest, so as to get there when their report of being beyond it does.
   */
  gate(crossingS: number, own: Stance, trueS: number, head: Vec3 | undefined, theirS: number): Gate {
    const waitS = crossingS - SHORT_S;
    // Two viewers who each slowed for the other would never get there, so one who is waited for keeps the true speed.
    const fromS = mayUndo(own, crossingS) ? waitS : Math.max(trueS, waitS - SPREAD_S);
    const slowS = fromS > waitS - STEP_S ? waitS : fromS;
    const leadS = head ? sprintS(head, this.course.path.at(crossingS).position) : 0;
    const shownS = Math.min(waitS, theirS + leadS - MARGIN_S - REPORT_S);
    return { slowS, cushionS: slowS, cushioned: 0, waitS, shownS, opens: false };
  }

  /**
   * The stance of a viewer whose flight has been stopped. One who has got to a crossing without taking the body gives
   * way, since two who could each undo it would wait there for each other for ever.
   */
  conceded(own: Stance, shownS: number): Stance {
    const crossingS = this.nextS(shownS);
    const waits = own.interest === Interest.able || own.interest === Interest.expected;
    if (!waits || shownS < crossingS - SHORT_S - ROUNDING_S) return own;
    return { ...own, clearS: Math.max(own.clearS, crossingS + MARGIN_S + STEP_S) };
  }
}

/** The flight times, in order, at which the line through `points` enters or leaves one of `boxes`. */
function crossingsOf(points: readonly Waypoint[], boxes: readonly Bounds[]): number[] {
  const corner = (pick: (...values: number[]) => number): Vec3 => {
    const along = (axis: "x" | "y" | "z"): number => pick(...points.map(({ position }) => position[axis]));
    return vec(along("x"), along("y"), along("z"));
  };
  const [low, high] = [corner(Math.min), corner(Math.max)];
  const timesS: number[] = [];
  for (const box of boxes) {
    const { min, max } = box;
    if (min.x > high.x || min.y > high.y || min.z > high.z || max.x < low.x || max.y < low.y || max.z < low.z) continue;
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [points[i - 1]!, points[i]!];
      const shares = clip(box, from.position, to.position);
      if (!shares) continue;
      // A step can end exactly on a side, so it is the ends that tell whether the side is crossed.
      if (!inside(box, from.position)) timesS.push(from.timeS + shares[0] * STEP_S);
      if (!inside(box, to.position)) timesS.push(from.timeS + shares[1] * STEP_S);
    }
  }
  return timesS.sort((a, b) => a - b);
}

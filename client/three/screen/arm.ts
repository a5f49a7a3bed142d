import { blendPoses, compose, fromTurn, type Pose, relative } from "../../../schema/pose.ts";
import { flatDistance, vec, type Vec3 } from "../../../schema/vector.ts";
import type { Level } from "../level.ts";
import { inSight } from "../pick.ts";
import { EYES_M, type HandsOptions, mainHand, type PlayerSettings, sideOf, type Sight } from "../player.ts";
import type { Arc } from "../arc.ts";
import type { SharedView } from "../view.ts";
import type { Screen } from "./screen.ts";
import { type Intent, LEAN_M, type Walker } from "./walker.ts";

/** How far to the side of the head a hand can reach, and above it. */
export const ARM_M = 0.95;
const OVERHEAD_M = 0.7;
/** A click keeps the hand trying for this long, so it need not be timed. */
export const TRYING_S = 0.8;

export const BLOCKED_HINT = "Something is in the way. Walk round it";

/** What each thing that a screen's hand does is given in a frame. */
export interface Moment {
  screen: Screen;
  level: Level;
  arm: Arm;
  arc: Arc;
  view: SharedView;
  options: HandsOptions;
  stepS: number;
  /** The pointer's ray, while it is on the scene. */
  sight: Sight | undefined;
  /** Nothing may be taken yet. */
  early: boolean;
  /** Moves the feet and the gaze. It must be called once, before the hand is moved. */
  walk(intent: Intent): void;
  /** How fast a body is seen to move. */
  velocityOf(id: string): Vec3;
  say(hint: string): void;
}

/** The hand that a pointer moves. It keeps its place beside a player who walks, turns or rides. */
export class Arm {
  /** In the stance's frame. */
  #hand: Pose | undefined;
  /** Where the last `move` put it. */
  pose: Pose;

  constructor(
    readonly walker: Walker,
    readonly settings: PlayerSettings,
  ) {
    this.pose = this.ready(0.5);
  }

  /** Low in the view, on the dominant side. */
  ready(aheadM: number): Pose {
    const position = vec(0.26 * sideOf(mainHand(this.settings)), 1.3, -aheadM);
    return compose(this.walker.stance, { position, rotation: fromTurn(vec(0.3, 0, 0)) });
  }

  /** Closes this share of the gap to a pose. */
  move(goal: Pose, share: number): Pose {
    const { stance } = this.walker;
    const local = relative(stance, goal);
    this.#hand = blendPoses(this.#hand ?? local, local, share);
    return (this.pose = compose(stance, this.#hand));
  }

  reaches(point: Vec3, armM = ARM_M): boolean {
    const { stance, head, stuck, level } = this.walker;
    const [gapM, heightM] = [flatDistance(point, stance.position), point.y - stance.position.y];
    if (heightM > EYES_M + OVERHEAD_M || heightM < -ARM_M) return false;
    return gapM <= (stuck ? LEAN_M : armM) && inSight(level, head.position, point);
  }
}

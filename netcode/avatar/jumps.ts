import type { Part } from "../../schema/hints.ts";
import { IDENTITY, inverse, multiply, type Quat, turnBetween } from "../../schema/pose.ts";
import { type Avatar, HANDS } from "../../schema/tracks.ts";
import { distance, length, scale, sub, type Vec3, ZERO } from "../../schema/vector.ts";

/** The parts that jumped in a frame, each with the turn that the jump gave to the player's whole rig. */
export type Jumps = Partial<Record<Part, Quat>>;

/** A longer frame explains no longer a step, so that a player who comes back somewhere else has jumped there. */
const LONGEST_FRAME_S = 0.1;

/** Tells a jump from motion, in one position or rotation: a step that is large, and unlike the step before it. */
class Steps {
  #rate = ZERO;

  /** A step of up to `least`, plus `perS` for each second of the frame, is never a jump. */
  constructor(
    readonly least: number,
    readonly perS: number,
  ) {}

  isJump(step: Vec3, stepS: number): boolean {
    const limit = this.least + this.perS * Math.min(stepS, LONGEST_FRAME_S);
    const expected = scale(this.#rate, stepS);
    this.#rate = scale(step, 1 / stepS);
    return length(step) > limit && distance(step, expected) > limit;
  }
}

/** Finds teleports, snap turns and regained tracking in one's own poses. A head cannot jump without its hands. */
export class JumpDetector {
  /** At 72 frames a second the limits are 9 cm and 9° for the head, and 27 cm for a hand. */
  readonly #head = new Steps(0.05, 3);
  readonly #headTurn = new Steps(0.09, 5);
  readonly #hands = { left: new Steps(0.2, 5), right: new Steps(0.2, 5) };
  #last: { timeMs: number; avatar: Avatar } | undefined;

  /** `marked` says that the page has moved the rig in this frame, however little. */
  next(timeMs: number, avatar: Avatar, marked: boolean): Jumps {
    const last = this.#last;
    this.#last = { timeMs, avatar };
    if (!last) return {};
    const stepS = Math.max(1, timeMs - last.timeMs) / 1000;
    const from = last.avatar.head.rotation;
    const to = avatar.head.rotation;
    const moved = this.#head.isJump(sub(avatar.head.position, last.avatar.head.position), stepS);
    const turned = this.#headTurn.isJump(turnBetween(from, to), stepS);
    const jumps: Jumps = {};
    for (const hand of HANDS)
      if (this.#hands[hand].isJump(sub(avatar[hand].position, last.avatar[hand].position), stepS))
        jumps[hand] = IDENTITY;
    if (!marked && !moved && !turned) return jumps;
    const turn = multiply(to, inverse(from));
    return { head: turn, left: turn, right: turn };
  }
}

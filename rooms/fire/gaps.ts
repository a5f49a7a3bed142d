import type { GameView, Input } from "../../api/client.ts";
import { distance, type Hand, HANDS } from "../../api/schema.ts";
import { holderIn, onFloor } from "./seen.ts";

/** A hand that was shown this near a throw may really have reached it. */
const NEAR_M = 0.5;
/** A hand that has been untracked for this long, while the other is tracked, has been put aside. */
const ASIDE_MS = 1000;

/** Notices when another player's throw passes a hand of one's own whose tracking has a gap. */
export class CatchGaps {
  readonly #trackedMs = { left: -Infinity, right: -Infinity };
  /** Another player held the extinguisher last, and it has neither landed nor passed in a gap since. */
  #catchable = false;

  /** Call it in each frame. It returns true at most once for each throw. */
  see(view: GameView, input: Input): boolean {
    for (const hand of HANDS) if (!input[hand].untracked) this.#trackedMs[hand] = view.nowMs;
    const holder = holderIn(view);
    if (holder !== 0) this.#catchable = holder !== view.seat;
    else if (onFloor(view)) this.#catchable = false;
    const [body] = view.bodies;
    if (!this.#catchable || body?.mode !== "flight") return false;

    const awayM = (hand: Hand): number => distance(input[hand].pose.position, body.pose.position);
    const inUse = HANDS.filter((hand) => view.nowMs - this.#trackedMs[hand] < ASIDE_MS);
    const [nearest] = (inUse.length > 0 ? inUse : [...HANDS]).sort((a, b) => awayM(a) - awayM(b));
    if (!input[nearest!].untracked || awayM(nearest!) > NEAR_M) return false;
    this.#catchable = false;
    return true;
  }
}

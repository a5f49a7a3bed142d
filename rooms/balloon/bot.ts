import { type Doing, StrokeBot } from "../../api/bots.ts";
import { distance, tipOf, vec, Vec3 } from "../../api/schema.ts";
import type { BalloonShown, BalloonView } from "./client.ts";
import { giveOf } from "./rules/dent.ts";
import { startOf } from "./rules/layout.ts";

// Fitted on `reference` to the burst counts of Sithu et al. 2015 (Table II).
/** How far in front of the skin a push starts. */
const CLEAR_M = 0.04;
/** Each push adds this much to the force, so a harder balloon takes more of them. */
const PUSH_N = 2.6;
const PUSH_MS = 420;
/** The share of a stroke's length by which it misses, and the sideways slip of each push. */
const AIM_ERROR = 0.09;
const PUSH_ERROR_M = 0.008;
/** At this felt lag, strokes take twice as long and pushes stray twice as far. */
const UNNERVING_MS = 420;
const SPREAD = 0.2;

/** Bursts balloons from the front: it lines the tip up, and pushes a little harder each time until it hears the pop. */
export class BalloonBot extends StrokeBot<BalloonView> {
  protected readonly startOf = startOf;

  protected task(): string {
    return this.seen.round === undefined ? "waiting" : `${this.seen.trial}/${this.seen.round}`;
  }

  protected *do(): Doing {
    const { balloons, round, seat } = this.seen;
    const balloon = balloons.find(({ due }) => round !== undefined && due.includes(seat));
    const { centre, radiiM } = balloon ?? balloons[0]!;
    const front = Vec3.add(centre, vec(0, 0, radiiM.z + CLEAR_M));
    if (!balloon) return yield* this.#move({ ...this.tip, y: front.y, z: front.z + CLEAR_M });
    for (;;) {
      if (this.tip.z < front.z - CLEAR_M) yield* this.#move({ ...this.tip, z: front.z });
      do {
        yield* this.#move(this.astray(front, AIM_ERROR * distance(this.tip, front)));
        yield* this.#look();
      } while (distance({ ...this.tip, z: front.z }, front) > 0.3 * radiiM.x || this.tip.z < front.z - CLEAR_M);
      yield* this.#push(balloon);
    }
  }

  /** Ends when the tip has slipped off. */
  *#push(balloon: BalloonShown): Doing {
    const { centre, radiiM, stiffnessN } = balloon;
    const stepM = ((PUSH_N / stiffnessN) * radiiM.z) / giveOf(balloon);
    for (let z = centre.z + radiiM.z; z > centre.z - radiiM.z / 2;) {
      z -= stepM * Math.exp(this.random.normal(SPREAD));
      yield* this.stroke(
        { ...this.astray(this.tip, PUSH_ERROR_M * this.#nerves()), z },
        this.about(PUSH_MS, SPREAD) * this.#nerves(),
      );
      yield* this.#look();
    }
  }

  #move(to: Vec3): Doing {
    return this.stroke(to, this.about(120 + 350 * Math.sqrt(distance(this.tip, to)), SPREAD) * this.#nerves());
  }

  #look(): Doing {
    return this.watch(() => {
      const stylus = this.seen.styluses.find(({ seat }) => seat === this.seen.seat);
      return stylus && tipOf(stylus.hand);
    });
  }

  #nerves(): number {
    return 1 + (this.feltLagMs / UNNERVING_MS) ** 2;
  }
}

import { type Doing, StrokeBot } from "../../api/bots.ts";
import { distance, Vec3 } from "../../api/schema.ts";
import type { CubesView } from "./client.ts";
import { CENTRES, restOf, startOf } from "./rules/layout.ts";

// Fitted on `reference`, so that a difference of 30-40 ms starts to tell, as in Ishibashi and Kaneoka 2005.
/** A stroke misses by this share of its length, and by this much however short it is. */
const AIM_ERROR = 0.07;
const LEAST_ERROR_M = 0.005;
/** Finding the new target, beyond the reaction time. */
const SEARCH_MS = 80;
const SPREAD = 0.3;

const MIDDLE = Vec3.lerp(CENTRES.min, CENTRES.max, 0.5);

/** Lifts its cube in the lead-in. It then swings it at each target, sees where it ended, and corrects. */
export class CubesBot extends StrokeBot<CubesView> {
  protected readonly startOf = startOf;

  protected task(): string {
    const { trial, target, phase } = this.seen;
    if (phase === "lobby" || phase === "results") return "waiting";
    return `${trial}/${this.#cube()?.held ? (target?.round ?? "lifted") : "dropped"}`;
  }

  protected *do(): Doing {
    const { target, phase, seat } = this.seen;
    if (phase === "lobby" || phase === "results") return yield* this.#move({ ...restOf(seat), y: MIDDLE.y });
    while (!this.#cube()?.held) {
      yield* this.#move(this.#cube()?.position ?? this.tip);
      yield* this.pause(400);
    }
    if (!target) return yield* phase === "countdown" ? this.#move(MIDDLE) : [];
    yield* this.pause(this.about(SEARCH_MS, 2 * SPREAD));
    for (;;) {
      const goal = target.position;
      yield* this.#move(this.astray(goal, LEAST_ERROR_M + AIM_ERROR * distance(this.tip, goal)));
      yield* this.watch(() => this.#shownTip());
    }
  }

  #move(to: Vec3): Doing {
    return this.stroke(to, this.about(150 + 750 * Math.sqrt(distance(this.tip, to)), SPREAD));
  }

  /** Where the seen cube is. On an axis on which a wall stops the cube, there is nothing to wait for. */
  #shownTip(): Vec3 {
    const { position } = this.#cube()!;
    const along = (axis: keyof Vec3): number => {
      const wanted = this.tip[axis];
      return wanted < CENTRES.min[axis] || wanted > CENTRES.max[axis] ? wanted : position[axis];
    };
    return { x: along("x"), y: along("y"), z: along("z") };
  }

  #cube(): CubesView["cubes"][number] | undefined {
    return this.seen.cubes.find(({ seat }) => seat === this.seen.seat);
  }
}

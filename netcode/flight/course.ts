import type { Vec3 } from "../../schema/vector.ts";
import { STEP_S } from "../physics.ts";
import type { PathKnot } from "./leg.ts";
import type { Path } from "./path.ts";

/** Players plan this many steps ahead. */
const HORIZON_STEPS = 180;
/** A landing that must wait does so this far above the ground, or this long before it if the flight is lower. */
const HOVER_M = 0.22;
const HOVER_S = 0.1;

export interface Waypoint {
  timeS: number;
  position: Vec3;
  velocity: Vec3;
}

/** A path as a point at each step, for the searches that every frame makes of it. */
export class Course {
  #points: Waypoint[] = [];
  #firstStep = 0;
  /** The path's last knot when the points were worked out. */
  #last: PathKnot | undefined;
  /** `hoverS` as it was last worked out, and the landing and the last knot from which that was done. */
  #hover: { atS: number; landS: number; last: PathKnot } | undefined;

  constructor(readonly path: Path) {}

  /** The known points of the next few seconds that come before `untilS`. */
  ahead(fromS: number, untilS = Infinity): Waypoint[] {
    const { path } = this;
    const from = Math.max(path.knots[0]!.step, Math.ceil(fromS / STEP_S - 1e-6));
    const to = Math.min(path.last.step, from + HORIZON_STEPS, Math.ceil(untilS / STEP_S - 1e-6) - 1);
    if (this.#last !== path.last || from < this.#firstStep || from > this.#firstStep + 2 * HORIZON_STEPS) {
      this.#firstStep = Math.max(path.knots[0]!.step, from - HORIZON_STEPS / 2);
      [this.#points, this.#last] = [[], path.last];
    }
    for (let step = this.#firstStep + this.#points.length; step <= to; step++) {
      const timeS = step * STEP_S;
      this.#points.push({ timeS, position: path.positionAt(timeS), velocity: path.velocityAt(timeS) });
    }
    return this.#points.slice(from - this.#firstStep, Math.max(0, to + 1 - this.#firstStep));
  }

  /** Those of the points ahead that come before the landing, or before `leastS` if that is later. */
  airborne(fromS: number, leastS = 0): Waypoint[] {
    const untilS = Math.max(leastS, this.path.landS + STEP_S / 2);
    return fromS > untilS ? [] : this.ahead(fromS, untilS);
  }

  /** Where the flight waits, clear of the ground, while someone may yet catch it. */
  get hoverS(): number {
    const { landS, last } = this.path;
    if (this.#hover?.last !== last || this.#hover.landS !== landS)
      this.#hover = { atS: this.#findHoverS(), landS, last };
    return this.#hover.atS;
  }

  #findHoverS(): number {
    const { path } = this;
    const { landS } = path;
    if (landS === Infinity) return landS;
    const heightM = (flightS: number): number => path.positionAt(flightS).y;
    const clearM = Math.min(heightM(landS), heightM(landS + STEP_S)) + HOVER_M;
    for (let flightS = landS; flightS > Math.max(0, landS - 2 * HOVER_S); flightS -= STEP_S / 4)
      if (heightM(flightS) >= clearM) return flightS;
    return Math.max(0, landS - HOVER_S);
  }
}

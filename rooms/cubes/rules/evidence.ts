import { distance, Vec3 } from "../../../api/schema.ts";
import { BREAK_M, missM, MOST_MPS, NEAR_M } from "./cube.ts";
import { CUBE, restOf } from "./layout.ts";

/** Rounding, and frames that were not sent. */
const MARGIN_M = 0.01;

/** Where the server believes that a player's cube is: it follows their reports, but no faster than a cube can move. */
export class Trail {
  #position: Vec3;
  #previous: Vec3;

  constructor(
    seat: number,
    private timeMs: number,
  ) {
    this.#previous = this.#position = restOf(seat);
  }

  follow(reported: Vec3, timeMs: number): void {
    if (timeMs <= this.timeMs) return;
    this.#previous = this.#position;
    this.#position = Vec3.add(
      this.#position,
      Vec3.limit(Vec3.sub(reported, this.#position), (1.1 * MOST_MPS * (timeMs - this.timeMs)) / 1000),
    );
    this.timeMs = timeMs;
  }

  /** Whether a `tip` is near a target, with the cube on it. */
  nears(target: Vec3, tip: Vec3): boolean {
    return distance(tip, target) <= NEAR_M + MARGIN_M && distance(tip, this.#position) <= BREAK_M + CUBE.sideM;
  }

  /** Whether the cube has just reached a target, and one of the stylus's recent `tips` could have brought it there. */
  reached(target: Vec3, tips: Vec3[]): boolean {
    return (
      missM(this.#previous, this.#position, target) <= MARGIN_M && tips.some((tip) => distance(tip, target) <= BREAK_M)
    );
  }
}

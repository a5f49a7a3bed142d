import { clamp, type Random } from "../../../api/schema.ts";
import type { CarView } from "../client.ts";
import { aheadBy, locate, type Place, ROAD_M } from "../rules/course.ts";

/** A line to the right of the centre line, and a speed not to exceed. */
export interface Stunt {
  sideM: number;
  mostMps: number;
}

const WIDEST_M = ROAD_M - 0.25;
/** A driver who leads by more than this waits for the others, so as to go on fighting them. */
const LONELY_M = 2;
const SLOW_MPS = 1.5;

const placeOf = ({ pose: { position } }: CarView): Place => locate(position.x, position.z);

/** What a reckless driver does in place of keeping to the ideal line: swerve, stamp on the brakes, or go for a rival. */
export class Stunts {
  #kind: "swerve" | "brake" | "ram" = "ram";
  #sideM = WIDEST_M;
  #untilMs = 0;

  constructor(readonly random: Random) {}

  at(nowMs: number, own: CarView, cars: CarView[]): Stunt {
    if (nowMs >= this.#untilMs) {
      const draw = this.random.uniform(0, 1);
      this.#kind = draw < 0.4 ? "swerve" : draw < 0.6 ? "brake" : "ram";
      this.#untilMs = nowMs + this.random.uniform(400, this.#kind === "brake" ? 700 : 1400);
      if (this.#kind === "swerve") this.#sideM = -Math.sign(placeOf(own).sideM) * WIDEST_M;
    }
    const { alongM } = placeOf(own);
    const [nearest] = cars
      .filter((car) => car !== own && !car.retired && car.finishS === undefined)
      .map(placeOf)
      .map((place) => ({ sideM: place.sideM, gapM: aheadBy(alongM, place.alongM) }))
      .sort((a, b) => Math.abs(a.gapM) - Math.abs(b.gapM));
    if (nearest && this.#kind === "ram") this.#sideM = clamp(nearest.sideM, -WIDEST_M, WIDEST_M);
    const slow = this.#kind === "brake" || (nearest !== undefined && nearest.gapM < -LONELY_M);
    return { sideM: this.#sideM, mostMps: slow ? SLOW_MPS : Infinity };
  }
}

import { Ease, type Pose, type Timed } from "../../api/schema.ts";
import { poseOf } from "./rules/car.ts";
import type { Car } from "./state.ts";

/** A skip in time this long, as when a driver falls silent, is eased in like any other correction. */
const SKIP_MS = 150;

/** Where a car is forecast to be at a room time, by all that is known now. */
export type CarAt = (atMs: number) => Car;

/** One car as a client draws it, from frame to frame. */
export class DrawnCar {
  readonly #ease = new Ease();
  #last: Timed<Pose> | undefined;

  /** Follows the forecast, and eases its corrections in. `stepMs` is `Infinity` to show them at once. */
  modelled(carAt: CarAt, atMs: number, stepMs: number): { car: Car; pose: Pose } {
    const last = this.#last;
    if (last) {
      const skipped = Math.abs(atMs - last.timeMs - stepMs) > SKIP_MS;
      this.#ease.absorb(last.value, poseOf(carAt(skipped ? atMs : last.timeMs)));
    }
    this.#ease.advance(stepMs / 1000);
    const car = carAt(atMs);
    this.#last = { timeMs: atMs, value: poseOf(car) };
    return { car, pose: this.#ease.apply(this.#last.value) };
  }

  /** First-order dead reckoning: on from the last known place at the last known velocity. Easing would add error. */
  straight(carAt: CarAt, atMs: number, knownMs: number): { car: Car; pose: Pose } {
    const known = carAt(Math.min(atMs, knownMs));
    const aheadS = Math.max(0, atMs - knownMs) / 1000;
    const car = { ...known, x: known.x + known.vx * aheadS, z: known.z + known.vz * aheadS };
    this.#last = undefined;
    return { car, pose: poseOf(car) };
  }
}

import { clamp, Ease, type Pose, type Timed } from "../../api/schema.ts";
import { poseOf, STEP_MS, stepAt, stepCar } from "./rules/car.ts";
import { ControlLog } from "./rules/controls.ts";
import { type Car, carTracks } from "./state.ts";

/** Without word from the server for four seconds, a car stands still. */
const MOST_STEPS = 240;
/** A skip in time this long, as when a driver falls silent, is eased in like any other correction. */
const SKIP_MS = 150;

const stepOf = ({ timeMs }: Timed<Car>): number => Math.round(timeMs / STEP_MS);

/** What is confirmed of one car: where it stood at the start, and the server's samples, which may be of older trials. */
export interface Confirmed {
  grid: Timed<Car>;
  samples: Timed<Car>[];
}

/**
 * One car as a client draws it: the server's last word, driven on with the driver's controls as far as they are known,
 * and predicted beyond. It meets no other car on the way, so only collisions that the server has confirmed take effect.
 */
export class Forecast {
  readonly controls = new ControlLog();
  readonly #ease = new Ease();
  #last: Timed<Pose> | undefined;
  /** The car after each step from a confirmed one on, as driven when controls were known up to `#knownStep`. */
  #path: Car[] = [];
  #knownStep = -Infinity;

  /** Predicts with the car's own model, and eases corrections in. `stepMs` is `Infinity` to show them at once. */
  modelled(confirmed: Confirmed, atMs: number, stepMs: number): { car: Car; pose: Pose } {
    const last = this.#last;
    if (last) {
      const skipped = Math.abs(atMs - last.timeMs - stepMs) > SKIP_MS;
      this.#ease.absorb(last.value, poseOf(this.#drive(confirmed, skipped ? atMs : last.timeMs)));
    }
    this.#ease.advance(stepMs / 1000);
    const car = this.#drive(confirmed, atMs);
    this.#last = { timeMs: atMs, value: poseOf(car) };
    return { car, pose: this.#ease.apply(this.#last.value) };
  }

  /** First-order dead reckoning: on from the last known place at the last known velocity. Easing would add error. */
  straight(confirmed: Confirmed, atMs: number): { car: Car; pose: Pose } {
    const knownMs = Math.min(atMs, Math.max(this.controls.lastStep * STEP_MS, confirmed.samples.at(-1)?.timeMs ?? 0));
    const known = this.#drive(confirmed, knownMs);
    const aheadS = (atMs - knownMs) / 1000;
    const car = { ...known, x: known.x + known.vx * aheadS, z: known.z + known.vz * aheadS };
    this.#last = undefined;
    return { car, pose: poseOf(car) };
  }

  #drive({ grid, samples }: Confirmed, atMs: number): Car {
    if (atMs <= grid.timeMs) return grid.value;
    const sample = samples.findLast((sample) => stepOf(sample) < stepAt(atMs));
    const from = sample && sample.timeMs > grid.timeMs ? sample : grid;
    const firstStep = stepOf(from);
    if (this.#path[0] !== from.value) this.#path = [from.value];
    const path = this.#path;
    if (this.#knownStep !== this.controls.lastStep)
      path.length = clamp(this.#knownStep - firstStep + 1, 1, path.length);
    this.#knownStep = this.controls.lastStep;
    const steps = Math.min(atMs / STEP_MS - firstStep, MOST_STEPS);
    const index = clamp(stepAt(atMs) - firstStep, 1, MOST_STEPS);
    while (path.length <= index) path.push(stepCar(path.at(-1)!, this.controls.at(firstStep + path.length)));
    return carTracks[0]!.blend(path[index - 1]!, path[index]!, steps - index + 1);
  }
}

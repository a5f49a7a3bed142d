import { clamp, type Timed } from "../../api/schema.ts";
import { STEP_MS, stepAt, stepCar } from "./rules/car.ts";
import { bounceAll } from "./rules/collision.ts";
import type { ControlLog } from "./rules/controls.ts";
import { type Car, carTracks } from "./state.ts";

/** Without word from the server for four seconds, a car stands still. */
const MOST_STEPS = 240;
/** More than 200 ms beyond its known controls, a car's place is too unsure for it to push another. */
const SURE_STEPS = 12;

const stepOf = ({ timeMs }: Timed<Car>): number => Math.round(timeMs / STEP_MS);

/** What a client knows of one car. */
export interface Known {
  /** Where it stood at the start. */
  grid: Timed<Car>;
  /** The server's samples, which may be of older trials. */
  samples: Timed<Car>[];
  controls: ControlLog;
  /** Whether it can be hit: it has neither finished nor retired. */
  solid: boolean;
}

/** The server's last word on a car from before a step. */
function confirmedBefore({ grid, samples }: Known, step: number): Timed<Car> {
  const sample = samples.findLast((sample) => stepOf(sample) < step);
  return sample && sample.timeMs > grid.timeMs ? sample : grid;
}

/**
 * Drives some cars on from the server's last word, with their drivers' controls as far as those are known and with the
 * last ones beyond. The cars of one forecast bounce off each other as they do on the server.
 */
export class Forecast {
  /** The confirmed cars from which `#path` starts, and the last step of each one's controls when it was driven. */
  #from: Car[] = [];
  #knownSteps: number[] = [];
  /** All the cars, after each step. */
  #path: Car[][] = [];

  /** One of the cars at a room time. They must be given in the same order at every call. */
  carAt(cars: Known[], which: number, atMs: number): Car {
    const { grid } = cars[which]!;
    if (atMs <= grid.timeMs) return grid.value;
    const from = cars.map((car) => confirmedBefore(car, stepAt(atMs)));
    const fromSteps = from.map(stepOf);
    const firstStep = Math.min(...fromSteps);
    if (from.some(({ value }, i) => value !== this.#from[i]))
      this.#path = [(this.#from = from.map(({ value }) => value))];
    const path = this.#path;
    for (const [i, { controls }] of cars.entries()) {
      const knownStep = this.#knownSteps[i] ?? -Infinity;
      if (knownStep !== controls.lastStep) path.length = clamp(knownStep - firstStep + 1, 1, path.length);
      this.#knownSteps[i] = controls.lastStep;
    }
    const index = clamp(stepAt(atMs) - firstStep, 1, MOST_STEPS);
    while (path.length <= index) {
      const step = firstStep + path.length;
      // A car whose sample is newer than the others' waits for them.
      const next = path
        .at(-1)!
        .map((car, i) => (step > fromSteps[i]! ? stepCar(car, cars[i]!.controls.at(step)) : car));
      bounceAll(next, (i) => {
        const { solid, controls } = cars[i]!;
        return solid && step > fromSteps[i]! && step <= Math.max(fromSteps[i]!, controls.lastStep) + SURE_STEPS;
      });
      path.push(next);
    }
    const steps = Math.min(atMs / STEP_MS - firstStep, MOST_STEPS);
    return carTracks[0]!.blend(path[index - 1]![which]!, path[index]![which]!, steps - index + 1);
  }
}

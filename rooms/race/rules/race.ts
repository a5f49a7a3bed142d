import { vec, Vec3 } from "../../../api/schema.ts";
import type { Car, Controls } from "../state.ts";
import { gridCar, STEP_MS, stepCar } from "./car.ts";
import { bounceAll } from "./collision.ts";
import { Progress } from "./progress.ts";

/** Two cars that touch again within this many steps are still in the same collision. */
const SAME_COLLISION_STEPS = 30;

export interface Entrant {
  seat: number;
  car: Car;
  progress: Progress;
  /** A car that has finished or retired is timed no more, and others pass through it. */
  status: "racing" | "finished" | "retired";
}

export interface Collision {
  /** From 1. */
  number: number;
  atMs: number;
  /** The two seats, the lower first. */
  a: number;
  b: number;
}

/** The race as it truly happens. */
export class Race {
  /** By seat, from 0. */
  readonly entrants: Entrant[];
  /** The last step that has been taken. */
  step: number;
  collisions = 0;
  /** By seat, from 0: x and z after each step. */
  readonly #paths: number[][];
  readonly #touchedAt = new Map<number, number>();

  /** The cars stand on the grid until `startStep` has ended. */
  constructor(
    seats: number,
    readonly laps: number,
    readonly startStep: number,
  ) {
    this.step = startStep;
    this.entrants = Array.from({ length: seats }, (_, i) => {
      const car = gridCar(i + 1, seats);
      return { seat: i + 1, car, progress: new Progress(car.x, car.z), status: "racing" };
    });
    this.#paths = this.entrants.map(({ car }) => [car.x, car.z]);
  }

  get elapsedS(): number {
    return ((this.step - this.startStep) * STEP_MS) / 1000;
  }

  get racing(): Entrant[] {
    return this.entrants.filter(({ status }) => status === "racing");
  }

  /** Takes one step, and returns the collisions that began in it. */
  advance(controlsOf: (seat: number, step: number) => Controls): Collision[] {
    const { entrants, racing } = this;
    const step = ++this.step;
    const cars = entrants.map(({ seat, car }) => stepCar(car, controlsOf(seat, step)));
    const begun: Collision[] = [];
    for (const [a, b] of bounceAll(cars, (i) => entrants[i]!.status === "racing")) {
      const pair = a * cars.length + b;
      if (step - (this.#touchedAt.get(pair) ?? -Infinity) > SAME_COLLISION_STEPS)
        begun.push({ number: ++this.collisions, atMs: step * STEP_MS, a: a + 1, b: b + 1 });
      this.#touchedAt.set(pair, step);
    }
    for (const entrant of entrants) entrant.car = cars[entrant.seat - 1]!;
    for (const entrant of racing) {
      entrant.progress.visit(entrant.car.x, entrant.car.z, this.elapsedS);
      if (entrant.progress.lapsS.length === this.laps) entrant.status = "finished";
    }
    for (const { seat, car } of this.entrants) this.#paths[seat - 1]!.push(car.x, car.z);
    return begun;
  }

  /** Those who have finished, by their times; then those who race, and those who have retired, by their distances. */
  standings(): Entrant[] {
    const rank = ({ status }: Entrant): number => ["finished", "racing", "retired"].indexOf(status);
    const behind = ({ status, progress }: Entrant): number =>
      status === "finished" ? progress.passedAtS : -progress.distanceM;
    return this.entrants.toSorted((a, b) => rank(a) - rank(b) || behind(a) - behind(b));
  }

  /** Where a car was at a room time, if the race has got that far. */
  positionAt(seat: number, timeMs: number): Vec3 | undefined {
    const steps = Math.max(0, timeMs / STEP_MS - this.startStep);
    const [x, z, nextX, nextZ] = this.#paths[seat - 1]!.slice(2 * Math.floor(steps), 2 * Math.floor(steps) + 4);
    return nextZ === undefined ? undefined : Vec3.lerp(vec(x!, 0, z!), vec(nextX!, 0, nextZ), steps % 1);
  }
}

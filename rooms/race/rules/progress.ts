import { CAR_LENGTH_M, CAR_WIDTH_M } from "./car.ts";
import { aheadBy, BARRIER_M, idealSideM, LAP_M, locate, type Place, ROAD_M } from "./course.ts";

/** Evenly spaced. The last is the finish line. */
export const CHECKPOINTS = 8;
/** Further than any car goes in a step. */
const LONGEST_STEP_M = 1;

/** One car's way round the course: its checkpoints and laps, and how cleanly it drove. */
export class Progress {
  readonly lapsS: number[] = [];
  /** Checkpoints so far, over all laps. Only the next one counts, and only when it is crossed forwards. */
  passed = 0;
  /** The race time of the last of them. */
  passedAtS = 0;
  /** How often the whole car has left the road. */
  departures = 0;
  #place: Place;
  #timeS = 0;
  #lapFromS = 0;
  #offRoad = false;
  #drivenM = 0;
  #squares = 0;

  constructor(x: number, z: number) {
    this.#place = locate(x, z);
  }

  /** How far round the race it is. Beyond a checkpoint that it has missed, it gets no further. */
  get distanceM(): number {
    const nextM = ((this.passed + 1) * LAP_M) / CHECKPOINTS;
    return nextM - ((((nextM - this.#place.alongM) % LAP_M) + LAP_M) % LAP_M);
  }

  get moved(): boolean {
    return this.#drivenM > CAR_LENGTH_M;
  }

  /** The RMS distance from the ideal line, over the distance driven, so that standing still counts for nothing. */
  get zigzagM(): number {
    return Math.sqrt(this.#squares / (this.#drivenM || 1));
  }

  /** The car is here at a race time. */
  visit(x: number, z: number, timeS: number): void {
    const [from, to] = [this.#place, locate(x, z)];
    const stepM = aheadBy(from.alongM, to.alongM);
    const toGateM = aheadBy(from.alongM, ((this.passed + 1) * LAP_M) / CHECKPOINTS);
    if (toGateM > 0 && toGateM <= stepM && stepM < LONGEST_STEP_M && Math.abs(to.sideM) <= BARRIER_M) {
      this.passedAtS = this.#timeS + ((timeS - this.#timeS) * toGateM) / stepM;
      if (++this.passed % CHECKPOINTS === 0) {
        this.lapsS.push(this.passedAtS - this.#lapFromS);
        this.#lapFromS = this.passedAtS;
      }
    }
    const offRoad = Math.abs(to.sideM) > ROAD_M + (this.#offRoad ? 0 : CAR_WIDTH_M / 2);
    if (offRoad && !this.#offRoad) this.departures++;
    this.#drivenM += Math.abs(stepM);
    this.#squares += Math.abs(stepM) * (to.sideM - idealSideM(to.alongM)) ** 2;
    [this.#place, this.#timeS, this.#offRoad] = [to, timeS, offRoad];
  }
}

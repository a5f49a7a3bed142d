import { clamp, distance, STYLUS, vec, Vec3 } from "../../../api/schema.ts";
import type { CubeSample } from "../state.ts";
import { CENTRES, CUBE, restOf, TARGET } from "./layout.ts";

const STIFFNESS_NPM = 200;
const DAMPING_NSPM = 14;
/** How far the spring leaves a moving cube behind its tip. */
export const TRAIL_MS = (1000 * DAMPING_NSPM) / STIFFNESS_NPM;
/** A tip this near to a target may ask for the right of way. */
export const NEAR_M = 0.12;
/** The grip slides from where the tip touched to the cube's centre. A jump there would jerk a haptic device. */
const CENTRING_MPS = 0.3;
/** Stretched this far, the tip comes off and the cube falls. */
export const BREAK_M = 0.3;
export const MOST_MPS = 4;
const STEP_S = 1 / 240;
/** After a longer gap between frames, the rest of the time is not simulated. */
const LONGEST_S = 0.25;
const TOUCH_M = CUBE.sideM / 2 + STYLUS.tipRadiusM;

const stretchOf = ({ position, grip }: CubeSample, tip: Vec3): Vec3 => Vec3.sub(tip, Vec3.add(position, grip));

/** What a stylus feels of a cube as it is drawn. One that is drawn late feels heavier, as in the paper. */
export function forceOn(tip: Vec3, cube: CubeSample | undefined): Vec3 {
  return cube?.held ? Vec3.limit(Vec3.scale(stretchOf(cube, tip), -STIFFNESS_NPM), STYLUS.mostN) : Vec3.ZERO;
}

/** How far a cube's centre was from containing a target as it moved. 0 or less wins it. */
export function missM(from: Vec3, to: Vec3, target: Vec3): number {
  return distance(Vec3.nearestOnSegment(from, to, target), target) - TARGET.toleranceM;
}

/** One player's cube. It sticks to the tip that touches it, centres itself there on a spring, and never turns. */
export class Cube implements CubeSample {
  position: Vec3;
  /** Where it was before the last step. */
  previous: Vec3;
  grip = Vec3.ZERO;
  held = false;
  #velocity = Vec3.ZERO;
  #tip: Vec3 | undefined;

  constructor(seat: number) {
    this.previous = this.position = restOf(seat);
  }

  get sample(): CubeSample {
    return { position: this.position, grip: this.grip, held: this.held };
  }

  /** Without a tip, the cube falls. */
  step(stepS: number, tip: Vec3 | undefined): void {
    const totalS = Math.min(stepS, LONGEST_S);
    const steps = Math.ceil(totalS / STEP_S);
    this.previous = this.position;
    for (let i = 1; i <= steps; i++) this.#move(totalS / steps, tip && Vec3.lerp(this.#tip ?? tip, tip, i / steps));
    this.#tip = tip;
  }

  #move(stepS: number, tip: Vec3 | undefined): void {
    if (!tip || (this.held && Vec3.length(stretchOf(this, tip)) > BREAK_M)) this.held = false;
    else if (!this.held) this.#touch(Vec3.sub(tip, this.position));
    else this.grip = Vec3.sub(this.grip, Vec3.limit(this.grip, CENTRING_MPS * stepS));
    const pull =
      tip && this.held
        ? Vec3.addScaled(Vec3.scale(stretchOf(this, tip), STIFFNESS_NPM), this.#velocity, -DAMPING_NSPM)
        : Vec3.ZERO;
    const acceleration = Vec3.addScaled(vec(0, -CUBE.gravityMps2, 0), pull, 1 / CUBE.massKg);
    const free = Vec3.addScaled(
      this.position,
      Vec3.limit(Vec3.addScaled(this.#velocity, acceleration, stepS), MOST_MPS),
      stepS,
    );
    const { min, max } = CENTRES;
    const position = vec(clamp(free.x, min.x, max.x), clamp(free.y, min.y, max.y), clamp(free.z, min.z, max.z));
    const landed = !this.held && position.y === min.y;
    this.#velocity = landed ? Vec3.ZERO : Vec3.scale(Vec3.sub(position, this.position), 1 / stepS);
    this.position = position;
  }

  #touch(offset: Vec3): void {
    this.held = Math.max(Math.abs(offset.x), Math.abs(offset.y), Math.abs(offset.z)) <= TOUCH_M;
    if (this.held) this.grip = offset;
  }
}

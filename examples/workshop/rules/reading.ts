// How a player reads the ball: from where it has been drawn, to where they can meet it.
import { vec, Vec3 } from "colyseus-lagroom/schema";
import { BALL, sideOf, TABLE } from "./layout.ts";

/** The ball at a room time. */
export interface Course {
  atMs: number;
  position: Vec3;
  velocity: Vec3;
}

type Sighting = Omit<Course, "velocity">;

/** A course is fitted to this much of the ball's past, and to no less than the second figure. */
const MEMORY_MS = 200;
const GLIMPSE_MS = 40;
const STEP_MS = 5;
const FORESIGHT_MS = 1500;
/** The ball is met this far from the net, or sooner if it would sink to this height. */
const MEET_M = TABLE.halfLengthM + 0.15;
const LOW_M = TABLE.topM + 0.2;
const BOUNCE_M = TABLE.topM + BALL.radiusM;

const mean = (values: Vec3[]): Vec3 => Vec3.scale(values.reduce(Vec3.add), 1 / values.length);

/** The falling body's course that fits the sightings best, at their mean time. */
function fit(sightings: Sighting[]): Course {
  const atMs = sightings.reduce((sum, seen) => sum + seen.atMs, 0) / sightings.length;
  const timed = sightings.map((seen) => {
    const afterS = (seen.atMs - atMs) / 1000;
    return { afterS, weightless: Vec3.addScaled(seen.position, Vec3.GRAVITY, -(afterS ** 2) / 2) };
  });
  const variance = timed.reduce((sum, { afterS }) => sum + afterS ** 2, 0) / timed.length;
  return {
    atMs,
    position: mean(timed.map(({ weightless }) => weightless)),
    velocity: mean(timed.map(({ afterS, weightless }) => Vec3.scale(weightless, afterS / variance))),
  };
}

/** Follows the ball for one seat. */
export class Reading {
  readonly #side: number;
  /** Since the ball last turned round or bounced. */
  #sightings: Sighting[] = [];
  #last: Vec3 | undefined;
  #falling = false;
  #bounced = false;
  #meeting: Course | undefined;

  constructor(seat: number) {
    this.#side = sideOf(seat);
  }

  /** Takes in a frame, and returns where to meet the ball. There is no such place for one that is leaving or going out. */
  see(atMs: number, position: Vec3): Course | undefined {
    const step = Vec3.sub(position, this.#last ?? position);
    this.#last = position;
    // A netcode that draws each update as it comes shows the same place in several frames.
    if (Vec3.length(step) === 0) return this.#meeting;
    const bounces = this.#falling && step.y > 0;
    this.#falling = step.y < 0;
    if (step.z * this.#side <= 0) {
      [this.#sightings, this.#bounced] = [[], false];
      return (this.#meeting = undefined);
    }
    this.#bounced ||= bounces && position.z * this.#side > 0;
    const kept = bounces ? [] : this.#sightings.filter((seen) => seen.atMs > atMs - MEMORY_MS);
    this.#sightings = [...kept, { atMs, position }];
    // The newest sighting of a falling ball may lie beyond a bounce that has yet to show.
    const sure = this.#falling && position.y < LOW_M ? kept : this.#sightings;
    if (sure.length > 2 && sure.at(-1)!.atMs - sure[0]!.atMs >= GLIMPSE_MS) this.#meeting = this.#foresee(fit(sure));
    return this.#meeting;
  }

  /** It takes hundreds of steps in each frame, so it works on plain numbers. */
  #foresee({ atMs, position, velocity }: Course): Course | undefined {
    const stepS = STEP_MS / 1000;
    const kept = 1 - BALL.drag * stepS;
    let { x, y, z } = position;
    let { x: vx, y: vy, z: vz } = velocity;
    let bounced = this.#bounced;
    for (let aheadMs = 0; aheadMs < FORESIGHT_MS; aheadMs += STEP_MS) {
      const fromNetM = z * this.#side;
      if (bounced && (fromNetM >= MEET_M || (vy < 0 && y < LOW_M)))
        return { atMs: atMs + aheadMs, position: vec(x, y, z), velocity: vec(vx, vy, vz) };
      if (y < BOUNCE_M && vy < 0) {
        // A ball that may yet clip the edge is worth going for.
        if (Math.abs(x) > TABLE.halfWidthM + 0.1 || fromNetM > TABLE.halfLengthM + 0.1) return undefined;
        vy *= -BALL.restitution;
        bounced = fromNetM > 0;
      }
      vx *= kept;
      vy = vy * kept + Vec3.GRAVITY.y * stepS;
      vz *= kept;
      x += vx * stepS;
      y += vy * stepS;
      z += vz * stepS;
    }
    return undefined;
  }
}

import type { Random } from "../../core/random.ts";
import { compose, facing, fromTurn, IDENTITY, multiply, type Pose } from "../../schema/pose.ts";
import type { Hand } from "../../schema/tracks.ts";
import {
  add,
  addScaled,
  distance,
  flat,
  flatDistance,
  GRAVITY_MPS2,
  scale,
  sub,
  vec,
  type Vec3,
} from "../../schema/vector.ts";
import type { Figure, Intent } from "./figure.ts";

/** The hand speeds up for this long, keeps its speed for this long, and opens. */
const SPEEDING_S = 0.16;
const STEADY_S = 0.06;
const WIND_UP_MS = 600;
/** The SD of where a throw arrives, on each axis, for each metre thrown. */
const AIM_ERROR = 0.05;
const RELEASE: Record<Hand, Pose> = {
  left: { position: vec(-0.2, 1.3, -0.55), rotation: IDENTITY },
  right: { position: vec(0.2, 1.3, -0.55), rotation: IDENTITY },
};

/** The time of a flight that is easy to throw and to catch. */
export const easyFlightS = (rangeM: number): number => 0.5 + 0.09 * rangeM;

/** The velocity that takes a falling body from one place to another in `flightS`. */
export const launchTo = (from: Vec3, to: Vec3, flightS: number, gravityMps2: number): Vec3 =>
  add(scale(sub(to, from), 1 / flightS), vec(0, (gravityMps2 * flightS) / 2, 0));

/** An underarm throw: turn, wind up, swing and let go. */
export class Throw {
  readonly #hand: Hand;
  readonly #gravityMps2: number;
  readonly #error: Vec3;
  readonly #spin: number;
  #startMs: number | undefined;
  #swing: { fromMs: number; from: Pose; velocity: Vec3 } | undefined;

  /** `flightS` makes the throw flat or high. By default it is an easy one for its range. */
  constructor(
    random: Random,
    readonly flightS?: number,
    {
      hand = "right",
      aimError = AIM_ERROR,
      gravityMps2 = GRAVITY_MPS2,
    }: { hand?: Hand; aimError?: number; gravityMps2?: number } = {},
  ) {
    this.#hand = hand;
    this.#gravityMps2 = gravityMps2;
    this.#error = vec(random.normal(aimError), random.normal(aimError), random.normal(aimError));
    this.#spin = random.uniform(1, 4);
  }

  /** The velocity that the throw means to give a body which leaves from `position`. */
  velocity(figure: Figure, position: Vec3, target: Vec3): Vec3 {
    return this.launch(position, () => target, flatDistance(figure.stance.position, target));
  }

  /** @internal The same for a target that moves: `target` gives its place after a flight of that many seconds. */
  launch(position: Vec3, target: (flightS: number) => Vec3, rangeM: number): Vec3 {
    const flightS = this.flightS ?? easyFlightS(rangeM);
    return launchTo(position, addScaled(target(flightS), this.#error, rangeM), flightS, this.#gravityMps2);
  }

  step(figure: Figure, target: Vec3, nowMs: number): Intent & { grip: boolean } {
    if (this.#swing) {
      const { fromMs, from, velocity } = this.#swing;
      const swingS = (nowMs - fromMs) / 1000;
      const travelS = swingS < SPEEDING_S ? swingS ** 2 / (2 * SPEEDING_S) : swingS - SPEEDING_S / 2;
      const rotation = multiply(from.rotation, fromTurn(vec(this.#spin * travelS, 0, 0)));
      const pose = { position: addScaled(from.position, velocity, travelS), rotation, exact: true };
      return { lookAt: target, [this.#hand]: pose, grip: swingS < SPEEDING_S + STEADY_S };
    }
    const feet = figure.stance.position;
    const stance = { position: feet, rotation: facing(flat(sub(target, feet))) };
    const release = compose(stance, RELEASE[this.#hand]).position;
    const velocity = this.velocity(figure, release, target);
    const from = { position: addScaled(release, velocity, -(SPEEDING_S / 2 + STEADY_S)), rotation: stance.rotation };
    const waitedMs = nowMs - (this.#startMs ??= nowMs);
    const hand = figure.handAt(this.#hand);
    if (waitedMs > WIND_UP_MS && (distance(hand, from.position) < 0.03 || waitedMs > 3 * WIND_UP_MS)) {
      this.#swing = { fromMs: nowMs, from: { ...from, position: hand }, velocity };
    }
    return { lookAt: target, [this.#hand]: from, grip: true };
  }
}

// The true flight of a body, in closed form. It shares no code with the netcode or its physics engine.
import { rootMeanSquare } from "simple-statistics";
import { addScaled, distance, dot, GRAVITY, GRAVITY_MPS2, sub, type Vec3 } from "../../schema/vector.ts";

/** A flight under gravity alone. */
export class Parabola {
  constructor(
    readonly from: Vec3,
    readonly velocity: Vec3,
  ) {}

  at(flightS: number): Vec3 {
    return addScaled(addScaled(this.from, this.velocity, flightS), GRAVITY, flightS ** 2 / 2);
  }

  velocityAt(flightS: number): Vec3 {
    return addScaled(this.velocity, GRAVITY, flightS);
  }

  /** When it comes down through a height. */
  fallsToS(heightM: number): number {
    const { y } = this.velocity;
    return (y + Math.sqrt(Math.max(0, y * y + 2 * GRAVITY_MPS2 * (this.from.y - heightM)))) / GRAVITY_MPS2;
  }

  /** The flight time at which it is nearest to a point. The flight must not be straight up. */
  nearestS(point: Vec3): number {
    const { x, z } = this.velocity;
    let flightS = ((point.x - this.from.x) * x + (point.z - this.from.z) * z) / (x * x + z * z);
    for (let i = 0; i < 4; i++) {
      const velocity = this.velocityAt(flightS);
      flightS += dot(sub(point, this.at(flightS)), velocity) / dot(velocity, velocity);
    }
    return flightS;
  }

  /** The RMS distance of drawn positions from this flight at its true pace, after the best constant shift in time. */
  errorM(drawn: { nowMs: number; position: Vec3 }[]): number {
    const errorAt = (shiftS: number): number => {
      // A smoothed view shows the launch late, so only the frames that fall on the arc count.
      const gapsM = drawn.flatMap(({ nowMs, position }) => {
        const flightS = (nowMs - drawn[0]!.nowMs) / 1000 + shiftS;
        return flightS < 0 ? [] : [distance(position, this.at(flightS))];
      });
      return 2 * gapsM.length > drawn.length ? rootMeanSquare(gapsM) : Infinity;
    };
    let best = { shiftS: 0, errorM: Infinity };
    for (const stepS of [0.025, 0.002, 0.0002]) {
      const shiftsS = Array.from({ length: 31 }, (_, k) => best.shiftS + (k - 15) * stepS);
      best = shiftsS
        .map((shiftS) => ({ shiftS, errorM: errorAt(shiftS) }))
        .reduce((a, b) => (b.errorM < a.errorM ? b : a));
    }
    return best.errorM;
  }
}

// The car's model. The server steps it to judge the race, and every client steps it to predict.
import { clamp, type Pose, Quat, vec } from "../../../api/schema.ts";
import type { Car, Controls } from "../state.ts";
import { BARRIER_M, directionAt, locate, pointAt, ROAD_M } from "./course.ts";

export const STEP_MS = 1000 / 60;
const STEP_S = STEP_MS / 1000;
/** Step n takes the cars to the room time n * `STEP_MS`. This is the step that is under way at a time. */
export const stepAt = (timeMs: number): number => Math.ceil(timeMs / STEP_MS - 1e-6);

export const CAR_LENGTH_M = 0.5;
export const CAR_WIDTH_M = 0.28;
export const TOP_SPEED_MPS = 6.5;
const ENGINE_MPS2 = 6.5;
const BRAKES_MPS2 = 9;
const REVERSE_MPS2 = 3;
const ROLLING_MPS2 = 0.6;
const TIGHTEST_TURN_M = 0.8;
/** The front wheels follow the stick with this time constant. */
export const SERVO_S = 0.07;
/** A slide dies away in this time, as far as grip allows. */
const SLIDE_S = 0.07;
/** At speed, full lock asks for this much more than the tyres have, so the car drifts a little. */
const OVERSTEER = 1.15;
const ROAD = { gripMps2: 9, dragPerS: (ENGINE_MPS2 - ROLLING_MPS2) / TOP_SPEED_MPS };
const VERGE = { gripMps2: 6, dragPerS: 2.6 };
const BOUNCE = 0.3;
/** The share of its angle to a barrier that a car loses for each m/s with which it runs into it. */
const GLANCE_PER_MPS = 0.2;
const LANE_M = 0.44;

export const IDLE: Controls = { steer: 0, throttle: 0 };

/** The cars start abreast, with their noses at the line. */
export function gridCar(seat: number, seats: number): Car {
  const { x, z } = pointAt(-CAR_LENGTH_M / 2, (seat - (seats + 1) / 2) * LANE_M);
  const direction = directionAt(0);
  return { x, z, heading: Math.atan2(-direction.x, -direction.z), vx: 0, vz: 0, wheel: 0 };
}

export const poseOf = ({ x, z, heading }: Car): Pose => ({
  position: vec(x, 0, z),
  rotation: Quat.fromTurn(vec(0, heading, 0)),
});

/** Negative in reverse. */
export const speedOf = ({ heading, vx, vz }: Car): number => -vx * Math.sin(heading) - vz * Math.cos(heading);

/** How fast full lock turns a car, in rad/s. */
export function turnRate(speedMps: number): number {
  const most = (OVERSTEER * ROAD.gripMps2) / Math.abs(speedMps);
  return clamp(speedMps / TIGHTEST_TURN_M, -most, most);
}

/** Keeps a car inside the barriers, and turns it along the one that it hits, so that it is seldom stuck. */
export function confine(car: Car): Car {
  const { alongM, sideM } = locate(car.x, car.z);
  const overM = Math.abs(sideM) - (BARRIER_M - CAR_LENGTH_M / 2);
  if (overM <= 0) return car;
  const direction = directionAt(alongM);
  const [outX, outZ] = [-direction.z * Math.sign(sideM), direction.x * Math.sign(sideM)];
  const intoMps = Math.max(0, car.vx * outX + car.vz * outZ);
  const angle = Math.atan2(-direction.x, -direction.z) - car.heading;
  return {
    x: car.x - outX * overM,
    z: car.z - outZ * overM,
    heading: car.heading + Math.atan(Math.tan(angle)) * Math.min(0.6, intoMps * GLANCE_PER_MPS),
    vx: car.vx - outX * intoMps * (1 + BOUNCE),
    vz: car.vz - outZ * intoMps * (1 + BOUNCE),
    wheel: car.wheel,
  };
}

/** One step of a car that has the course to itself. */
export function stepCar(car: Car, { steer, throttle }: Controls): Car {
  const { gripMps2, dragPerS } = Math.abs(locate(car.x, car.z).sideM) > ROAD_M ? VERGE : ROAD;
  const wheel = car.wheel + ((steer - car.wheel) * STEP_S) / SERVO_S;
  const heading = car.heading - wheel * turnRate(speedOf(car)) * STEP_S;
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  let aheadMps = -car.vx * sin - car.vz * cos;
  let sideMps = car.vx * cos - car.vz * sin;
  const power = throttle > 0 ? ENGINE_MPS2 : aheadMps > 0 ? BRAKES_MPS2 : REVERSE_MPS2;
  aheadMps += (throttle * power - aheadMps * dragPerS) * STEP_S;
  aheadMps -= clamp(aheadMps, -ROLLING_MPS2 * STEP_S, ROLLING_MPS2 * STEP_S);
  sideMps -= clamp(sideMps / SLIDE_S, -gripMps2, gripMps2) * STEP_S;
  const [vx, vz] = [sideMps * cos - aheadMps * sin, -sideMps * sin - aheadMps * cos];
  return confine({ x: car.x + vx * STEP_S, z: car.z + vz * STEP_S, heading, vx, vz, wheel });
}

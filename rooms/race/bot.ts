import { type Bot, Figure, FRAME_MS, Senses } from "../../api/bots.ts";
import type { Input } from "../../api/client.ts";
import { clamp, distance, type Pose, Quat, type Random, type Timed, vec, Vec3 } from "../../api/schema.ts";
import type { CarView, RaceView } from "./client.ts";
import { CAR_LENGTH_M, IDLE, stepCar, TOP_SPEED_MPS, turnRate, STEP_MS } from "./rules/car.ts";
import { aheadBy, directionAt, idealSideM, locate, type Place, pointAt, ROAD_M, standOf } from "./rules/course.ts";
import type { Car, Controls } from "./state.ts";

interface Skill {
  reactionMs: number;
  /** People steer in separate corrections. This is the mean time between two. */
  decideMs: number;
  /** How far down the course it aims. A short look makes for a rough style. */
  lookS: number;
  /** The sideways pull that it dares in a corner, and its share of the top speed. */
  cornerMps2: number;
  pace: number;
  /** The SD of its error in judging the car's heading, and in placing the stick. */
  headingRad: number;
  thumb: number;
}

export const SKILLS = {
  average: { reactionMs: 200, decideMs: 130, lookS: 0.38, cornerMps2: 6.5, pace: 0.88, headingRad: 0.04, thumb: 0.06 },
  beginner: { reactionMs: 250, decideMs: 170, lookS: 0.55, cornerMps2: 3.5, pace: 0.55, headingRad: 0.07, thumb: 0.1 },
  expert: { reactionMs: 180, decideMs: 100, lookS: 0.42, cornerMps2: 8.5, pace: 1, headingRad: 0.02, thumb: 0.03 },
} satisfies Record<string, Skill>;

/** A thumb takes a tenth of a second from the middle of a stick to its edge. */
const THUMB_PER_FRAME = FRAME_MS / 100;
const BRAKING_MPS2 = 5;
const PASSING_M = 0.5;
/** Swerving more than this from its line, a driver slows down. */
const CALM_M = 0.3;
const STUCK_MS = 1200;
const REVERSE_MS = 800;

/** The turn to the right, in radians, from a heading to a direction. */
function bearing(heading: number, x: number, z: number): number {
  const turn = heading - Math.atan2(-x, -z);
  return Math.atan2(Math.sin(turn), Math.cos(turn));
}

/**
 * A driver. It allows for its own reaction time, as people do, by imagining what its last movements will have done.
 * It knows of no other delay: if the car answers late it overcorrects, zigzags, and then slows down.
 */
export class RaceBot implements Bot<RaceView> {
  readonly #senses: Senses<RaceView>;
  readonly #given: Timed<Controls>[] = [];
  #figure: Figure | undefined;
  #wanted = IDLE;
  #decideAtMs = 0;
  #swerveM = 0;
  #movedMs = 0;
  #reverseUntilMs = 0;

  constructor(
    readonly random: Random,
    readonly skill: Skill = SKILLS.average,
  ) {
    this.#senses = new Senses(skill.reactionMs);
  }

  act(view: RaceView): Input {
    const seen = this.#senses.see(view);
    const own = seen.cars[view.seat - 1];
    if (!own || seen.phase !== "playing" || own.retired) {
      // The throttle is held down through the countdown.
      this.#wanted = { steer: 0, throttle: seen.phase === "countdown" ? 1 : 0 };
      [this.#movedMs, this.#swerveM] = [view.nowMs, 0];
    } else if (view.nowMs >= this.#decideAtMs) {
      this.#wanted = this.#decide(seen, own, view.nowMs);
      this.#decideAtMs = view.nowMs + this.skill.decideMs * this.random.uniform(0.6, 1.4);
    }
    const last = this.#given.at(-1)?.value ?? IDLE;
    const moved = (key: keyof Controls): number =>
      last[key] + clamp(this.#wanted[key] - last[key], -THUMB_PER_FRAME, THUMB_PER_FRAME);
    const controls = { steer: moved("steer"), throttle: moved("throttle") };
    this.#given.push({ timeMs: view.nowMs, value: controls });
    while (this.#given[0]!.timeMs < seen.nowMs) this.#given.shift();
    return this.#input(view.seat, controls, own);
  }

  #decide(seen: RaceView, own: CarView, nowMs: number): Controls {
    const { skill, random } = this;
    const car = this.#imagine(own, seen.nowMs, nowMs);
    const place = locate(car.x, car.z);
    const speedMps = Math.hypot(car.vx, car.vz);
    const lookM = 0.7 + skill.lookS * speedMps;
    const aim = pointAt(place.alongM + lookM, this.#lane(seen, own, place.alongM + lookM));
    const turn = bearing(car.heading, aim.x - car.x, aim.z - car.z);

    if (Math.abs(own.speedMps) > 0.4) this.#movedMs = nowMs;
    if (nowMs > this.#movedMs + STUCK_MS) this.#movedMs = this.#reverseUntilMs = nowMs + REVERSE_MS;
    if (nowMs < this.#reverseUntilMs) return { steer: -Math.sign(turn), throttle: -1 };

    const offM = Math.abs(place.sideM - this.#lane(seen, own, place.alongM));
    this.#swerveM += ((offM - this.#swerveM) * skill.decideMs) / 3000;
    const caution = clamp(1 - 1.5 * (this.#swerveM - CALM_M), 0.4, 1);
    const goalMps = Math.abs(turn) > 1.2 ? 1.5 : this.#dared(place) * caution;
    const curve = (2 * Math.sin(clamp(turn, -Math.PI / 2, Math.PI / 2))) / distance(aim, vec(car.x, 0, car.z));
    const rollingMps = Math.max(speedMps, 0.5);
    return {
      steer: clamp((curve * rollingMps) / turnRate(rollingMps) + random.normal(skill.thumb), -1, 1),
      throttle: clamp(goalMps / TOP_SPEED_MPS + 0.5 * (goalMps - speedMps) + random.normal(skill.thumb), -1, 1),
    };
  }

  /** Where the car that it saw should be by now, if it answers the controls at once. */
  #imagine({ pose, speedMps, wheel }: CarView, seenMs: number, nowMs: number): Car {
    const facing = Quat.forward(pose.rotation);
    const heading = Math.atan2(-facing.x, -facing.z) + this.random.normal(this.skill.headingRad);
    const { x, z } = pose.position;
    let car: Car = { x, z, heading, vx: -Math.sin(heading) * speedMps, vz: -Math.cos(heading) * speedMps, wheel };
    for (let atMs = seenMs; atMs < nowMs; atMs += STEP_MS)
      car = stepCar(car, this.#given.findLast(({ timeMs }) => timeMs <= atMs)?.value ?? this.#wanted);
    return car;
  }

  /** The ideal line, or a line beside a rival that is in the way. */
  #lane({ cars }: RaceView, own: CarView, alongM: number): number {
    const from = locate(own.pose.position.x, own.pose.position.z);
    let sideM = idealSideM(alongM);
    for (const rival of cars) {
      if (rival === own || rival.retired || rival.finishS !== undefined) continue;
      const at = locate(rival.pose.position.x, rival.pose.position.z);
      const gapM = aheadBy(from.alongM, at.alongM);
      const closingM = Math.max(0, own.speedMps - rival.speedMps);
      if (gapM < -CAR_LENGTH_M || gapM > 2 * CAR_LENGTH_M + closingM || Math.abs(sideM - at.sideM) > PASSING_M)
        continue;
      const side = gapM > CAR_LENGTH_M && Math.abs(at.sideM) > 0.3 ? -at.sideM : from.sideM - at.sideM;
      sideM = clamp(at.sideM + Math.sign(side) * PASSING_M, 0.15 - ROAD_M, ROAD_M - 0.15);
    }
    return sideM;
  }

  /** The speed from which it can still slow down for the corners ahead. */
  #dared({ alongM }: Place): number {
    let speedMps = TOP_SPEED_MPS * this.skill.pace;
    for (let aheadM = 0; aheadM <= 4; aheadM++) {
      const radiusM = 2 / distance(directionAt(alongM + aheadM - 1), directionAt(alongM + aheadM + 1));
      speedMps = Math.min(speedMps, Math.sqrt(this.skill.cornerMps2 * radiusM + 2 * BRAKING_MPS2 * aheadM));
    }
    return speedMps;
  }

  #input(seat: number, { steer, throttle }: Controls, own: CarView | undefined): Input {
    const stand = standOf(seat);
    this.#figure ??= new Figure({ position: Vec3.flat(stand), rotation: Quat.IDENTITY }, this.random.fork("figure"));
    const { head, left, right } = this.#figure.step({
      lookAt: own && Vec3.add(own.pose.position, vec(0, -stand.y, 0)),
    });
    const raised = ({ position, rotation }: Pose): Pose => ({
      position: Vec3.add(position, vec(0, stand.y, 0)),
      rotation,
    });
    return {
      head: raised(head),
      left: { pose: raised(left), stick: { x: steer, y: 0 } },
      right: { pose: raised(right), stick: { x: 0, y: throttle } },
    };
  }
}

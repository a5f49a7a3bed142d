import { FRAME_MS, Senses } from "../../../api/bots.ts";
import { clamp, distance, Quat, type Random, type Timed, vec } from "../../../api/schema.ts";
import type { CarView, RaceView } from "../client.ts";
import { CAR_LENGTH_M, IDLE, stepCar, TOP_SPEED_MPS, turnRate, STEP_MS } from "../rules/car.ts";
import { aheadBy, directionAt, idealSideM, locate, type Place, pointAt, ROAD_M } from "../rules/course.ts";
import type { Car, Controls } from "../state.ts";
import { Feel } from "./feel.ts";
import { type Skill, SKILLS } from "./skills.ts";
import { Stunts } from "./stunts.ts";

/** All that a driver takes from a frame. */
export type Sight = Pick<RaceView, "nowMs" | "phase" | "seat" | "cars">;

/** A thumb takes a tenth of a second from the middle of a stick to its edge. */
const THUMB_PER_FRAME = FRAME_MS / 100;
/** The paper's drivers hardly noticed this much delay, and drove as they did without it. */
const UNNOTICED_MS = 50;
const SLIP_MS = 400;
const BETWEEN_SLIPS_MS = 3000;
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
 * A model of a person who drives. It imagines what its last movements will have done, over its reaction time and as
 * much of the car's delay as it has got used to. With more delay than that it overcorrects, zigzags, and slows down.
 */
export class Driver {
  readonly #senses: Senses<Sight>;
  readonly #feel = new Feel();
  readonly #stunts: Stunts | undefined;
  readonly #given: Timed<Controls>[] = [];
  #wanted = IDLE;
  #slip = { atMs: -Infinity, size: 0 };
  #decideAtMs = 0;
  #swerveM = 0;
  #movedMs = 0;
  #reverseUntilMs = 0;

  constructor(
    readonly random: Random,
    readonly skill: Skill = SKILLS.average,
  ) {
    this.#senses = new Senses(skill.reactionMs);
    if (skill.reckless) this.#stunts = new Stunts(random.fork("stunts"));
  }

  /** Takes the last frame that was drawn, and gives the controls for the next. */
  drive(view: Sight): Controls {
    const seen = this.#senses.see(view);
    const own = seen.cars[view.seat - 1];
    if (!own || seen.phase !== "playing" || own.retired) {
      // The throttle is held down through the countdown.
      this.#wanted = { steer: 0, throttle: seen.phase === "countdown" ? 1 : 0 };
      [this.#movedMs, this.#swerveM] = [view.nowMs, 0];
    } else if (view.nowMs >= this.#decideAtMs) {
      this.#feel.see(seen.nowMs, own.wheel);
      this.#wanted = this.#decide(seen, own, view.nowMs);
      this.#decideAtMs = view.nowMs + this.skill.decideMs * this.random.uniform(0.6, 1.4);
    }
    const last = this.#given.at(-1)?.value ?? IDLE;
    const moved = (key: keyof Controls): number =>
      last[key] + clamp(this.#wanted[key] - last[key], -THUMB_PER_FRAME, THUMB_PER_FRAME);
    const controls = { steer: moved("steer"), throttle: moved("throttle") };
    this.#feel.steer(view.nowMs, controls.steer);
    this.#given.push({ timeMs: view.nowMs, value: controls });
    while (this.#given[0]!.timeMs < seen.nowMs - this.skill.learnsMs) this.#given.shift();
    return { steer: clamp(controls.steer + this.#slipAt(view.nowMs), -1, 1), throttle: controls.throttle };
  }

  /** Now and then the thumb slips. The driver finds out only from the screen, so delay makes a slip go further. */
  #slipAt(nowMs: number): number {
    if (nowMs > this.#slip.atMs + SLIP_MS)
      this.#slip = {
        atMs: nowMs + this.random.uniform(0, 2 * BETWEEN_SLIPS_MS),
        size: this.random.normal(this.skill.slip),
      };
    return this.#slip.size * Math.sin((Math.PI * Math.max(0, nowMs - this.#slip.atMs)) / SLIP_MS);
  }

  #decide(seen: Sight, own: CarView, nowMs: number): Controls {
    const { skill, random } = this;
    const { delayMs } = this.#feel;
    const car = this.#imagine(own, seen.nowMs - skill.allows * Math.min(delayMs, skill.learnsMs), nowMs);
    const place = locate(car.x, car.z);
    const stunt = this.#stunts?.at(nowMs, own, seen.cars);
    const lane = (alongM: number): number => stunt?.sideM ?? this.#lane(seen, own, alongM);
    const speedMps = Math.hypot(car.vx, car.vz);
    const lookM = 0.7 + skill.lookS * speedMps;
    const aim = pointAt(place.alongM + lookM, lane(place.alongM + lookM));
    const turn = bearing(car.heading, aim.x - car.x, aim.z - car.z);

    if (Math.abs(own.speedMps) > 0.4) this.#movedMs = nowMs;
    if (nowMs > this.#movedMs + STUCK_MS) this.#movedMs = this.#reverseUntilMs = nowMs + REVERSE_MS;
    if (nowMs < this.#reverseUntilMs) return { steer: -Math.sign(turn), throttle: -1 };

    const offM = stunt ? 0 : Math.abs(place.sideM - lane(place.alongM));
    this.#swerveM += ((offM - this.#swerveM) * skill.decideMs) / 3000;
    const care = 1 / (1 + (skill.care * Math.max(0, delayMs - UNNOTICED_MS)) / 100);
    const caution = Math.max(0.4, care * Math.min(1, 1 - 1.5 * (this.#swerveM - CALM_M)));
    const goalMps = Math.abs(turn) > 1.2 ? 1.5 : Math.min(this.#dared(place) * caution, stunt?.mostMps ?? Infinity);
    const curve = (2 * Math.sin(clamp(turn, -Math.PI / 2, Math.PI / 2))) / distance(aim, vec(car.x, 0, car.z));
    const rollingMps = Math.max(speedMps, 0.5);
    return {
      steer: clamp((curve * rollingMps) / turnRate(rollingMps) + random.normal(skill.thumb), -1, 1),
      throttle: clamp(goalMps / TOP_SPEED_MPS + 0.5 * (goalMps - speedMps) + random.normal(skill.thumb), -1, 1),
    };
  }

  /** Where the car that it saw should be, once it has answered the controls that were given from `fromMs` to now. */
  #imagine({ pose, speedMps, wheel }: CarView, fromMs: number, nowMs: number): Car {
    const facing = Quat.forward(pose.rotation);
    const heading = Math.atan2(-facing.x, -facing.z) + this.random.normal(this.skill.headingRad);
    const { x, z } = pose.position;
    let car: Car = { x, z, heading, vx: -Math.sin(heading) * speedMps, vz: -Math.cos(heading) * speedMps, wheel };
    for (let atMs = fromMs; atMs < nowMs; atMs += STEP_MS)
      car = stepCar(car, this.#given.findLast(({ timeMs }) => timeMs <= atMs)?.value ?? this.#wanted);
    return car;
  }

  /** The ideal line, or a line beside a rival that is in the way. */
  #lane({ cars }: Sight, own: CarView, alongM: number): number {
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
}

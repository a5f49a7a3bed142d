// The paper's experiment on the rules alone, with no room and no link. It is quick enough to fit the drivers on.
import { Random } from "../../core/random.ts";
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { Driver } from "../../rooms/race/driver/driver.ts";
import type { Skill } from "../../rooms/race/driver/skills.ts";
import { IDLE, poseOf, speedOf, STEP_MS, stepAt } from "../../rooms/race/rules/car.ts";
import { ControlLog } from "../../rooms/race/rules/controls.ts";
import { raceFields } from "../../rooms/race/rules/fields.ts";
import { Race } from "../../rooms/race/rules/race.ts";
import { carTracks, notched } from "../../rooms/race/state.ts";

const COUNTDOWN_STEPS = 60;
const LIMIT_S = 600;

/** One driver's five laps, with their controls held for `delayMs`. Returns the trial's fields. */
export function solo(skill: Skill, delayMs: number, seed: number): ReturnType<typeof raceFields> {
  const race = new Race(1, 5, COUNTDOWN_STEPS);
  const [entrant, driver, log] = [race.entrants[0]!, new Driver(new Random(seed), skill), new ControlLog()];
  let [before, controls] = [entrant.car, IDLE];
  for (let nowMs = 0; race.racing.length > 0 && race.elapsedS < LIMIT_S; nowMs += FRAME_MS) {
    log.set(stepAt(nowMs + delayMs), { steer: notched(controls.steer), throttle: notched(controls.throttle) });
    while (race.step < stepAt(nowMs)) {
      before = entrant.car;
      race.advance((_, step) => log.at(step));
    }
    const car = carTracks[0]!.blend(before, entrant.car, Math.max(0, nowMs / STEP_MS - race.step + 1));
    controls = driver.drive({
      nowMs,
      phase: race.elapsedS > 0 ? "playing" : "countdown",
      seat: 1,
      cars: [
        { seat: 1, place: 1, lapsS: [], retired: false, pose: poseOf(car), speedMps: speedOf(car), wheel: car.wheel },
      ],
    });
  }
  return raceFields(race);
}

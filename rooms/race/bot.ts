import { type Bot, Figure } from "../../api/bots.ts";
import type { Input } from "../../api/client.ts";
import { Quat, type Random } from "../../api/schema.ts";
import type { RaceView } from "./client.ts";
import { Driver } from "./driver/driver.ts";
import type { Skill } from "./driver/skills.ts";
import { standOf } from "./rules/course.ts";

/** A driver's body. It stands on the platform, watches its car, and works the sticks. */
export class RaceBot implements Bot<RaceView> {
  readonly #driver: Driver;
  #figure: Figure | undefined;

  constructor(
    readonly random: Random,
    skill?: Skill,
  ) {
    this.#driver = new Driver(random, skill);
  }

  act(view: RaceView): Input {
    const { steer, throttle } = this.#driver.drive(view);
    const own = view.cars[view.seat - 1];
    this.#figure ??= new Figure({ position: standOf(view.seat), rotation: Quat.IDENTITY }, this.random.fork("figure"));
    const { head, left, right } = this.#figure.step({ lookAt: own?.pose.position });
    return {
      head,
      left: { pose: left, stick: { x: steer, y: 0 } },
      right: { pose: right, stick: { x: 0, y: throttle } },
    };
  }
}

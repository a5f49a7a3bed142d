import { type Bot, Figure } from "../../api/bots.ts";
import type { Input } from "../../api/client.ts";
import { type Pose, Quat, type Random, vec, Vec3 } from "../../api/schema.ts";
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
    const stand = standOf(view.seat);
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

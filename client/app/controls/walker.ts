import { forward, fromTurn, multiply, type Pose, rotate } from "../../../schema/pose.ts";
import {
  add,
  addScaled,
  type Bounds,
  clamp,
  flat,
  flatDistance,
  limit,
  normalize,
  sub,
  vec,
  type Vec3,
} from "../../../schema/vector.ts";
import { easing, shortest, yawOf } from "../kit/motion.ts";
import { EYES_M } from "./player.ts";
import type { Screen } from "./screen.ts";

const WALK_MPS = 2;
const TURN_RPS = 2.2;
/** After turning by hand, the view is left alone for this long. */
const OWN_TURN_S = 3;
/** The view starts to turn when the focus is this far off, and stops when it is nearly ahead. */
const OFF_RAD = 0.3;
const AHEAD_RAD = 0.03;
const LEVEL_RAD = -0.2;
/** A screen shows less than a headset does, so its player starts a short step back. */
const BACK_M = 0.3;

export const onFloor = ({ min, max }: Bounds, { x, z }: Vec3): Vec3 =>
  vec(clamp(x, min.x, max.x), 0, clamp(z, min.z, max.z));

/** A screen player's feet and gaze. The gaze turns to what matters, so the pointer stays free for aiming. */
export class Walker {
  #feet: Vec3;
  #yaw: number;
  #pitch = LEVEL_RAD;
  #ownTurnS = 0;
  #turning = false;

  constructor(stand: Pose) {
    this.#feet = addScaled(stand.position, forward(stand.rotation), -BACK_M);
    this.#yaw = yawOf(forward(stand.rotation));
  }

  get stance(): Pose {
    return { position: this.#feet, rotation: fromTurn(vec(0, this.#yaw, 0)) };
  }

  get head(): Pose {
    const rotation = multiply(this.stance.rotation, fromTurn(vec(this.#pitch, 0, 0)));
    return { position: add(this.#feet, vec(0, EYES_M, 0)), rotation };
  }

  step(screen: Screen, floor: Bounds, stepS: number, focus?: Vec3, goal?: Vec3): void {
    const keys = vec(screen.axis("left", "right"), 0, screen.axis("forward", "back") - screen.stick.y);
    const heading = goal ? normalize(flat(sub(goal, this.#feet))) : rotate(this.stance.rotation, limit(keys, 1));
    this.#feet = onFloor(floor, addScaled(this.#feet, heading, WALK_MPS * stepS));

    const turn = screen.axis("turnRight", "turnLeft") - screen.stick.x * Math.abs(screen.stick.x);
    this.#yaw += turn * TURN_RPS * stepS;
    this.#ownTurnS = Math.abs(turn) > 0.1 ? OWN_TURN_S : this.#ownTurnS - stepS;
    let pitch = LEVEL_RAD;
    if (focus && this.#ownTurnS <= 0) {
      const gapM = flatDistance(focus, this.#feet);
      const offRad = shortest(yawOf(sub(focus, this.#feet)) - this.#yaw);
      this.#turning = gapM > 0.3 && Math.abs(offRad) > (this.#turning ? AHEAD_RAD : OFF_RAD);
      if (this.#turning) this.#yaw += clamp(offRad * easing(5, stepS), -4 * stepS, 4 * stepS);
      pitch = clamp(Math.atan2(focus.y - EYES_M, gapM) + 0.25, -0.8, LEVEL_RAD);
    }
    this.#pitch += (pitch - this.#pitch) * easing(4, stepS);
  }
}

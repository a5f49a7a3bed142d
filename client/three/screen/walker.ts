import { forward, fromTurn, IDENTITY, multiply, type Pose, rotate } from "../../../schema/pose.ts";
import {
  add,
  clamp,
  flat,
  flatDistance,
  length,
  limit,
  normalize,
  scale,
  sub,
  vec,
  type Vec3,
  ZERO,
} from "../../../schema/vector.ts";
import { easing, shortest, yawOf } from "../kit/motion.ts";
import type { Level } from "../level.ts";
import { EYES_M } from "../player.ts";
import type { Screen } from "./screen.ts";

/** A player who can walk no nearer leans this far, as over a table. */
export const LEAN_M = 1.7;
/** A stride must bring the feet nearer to their goal by this share of its length, and one that follows a wall by less. */
const HEADWAY = { straight: 0.2, alongWall: 0.01 };
/** Feet that are this near their goal stand still. */
const THERE_M = 1e-4;
const WALK_MPS = 2;
const TURN_RPS = 2.2;
/** After turning by hand, the view is left alone for this long. */
const OWN_TURN_S = 3;
/** The view starts to turn when the focus is this far off, and stops when it is nearly ahead. */
const OFF_RAD = 0.3;
const AHEAD_RAD = 0.03;
const LEVEL_RAD = -0.2;
const HEADING_RAD = -0.3;
const STEEPEST_RAD = 1.3;

export interface Intent {
  /** The view turns to this. */
  focus?: Vec3 | undefined;
  /** The feet go to this, unless the player steers them. */
  goal?: Vec3 | undefined;
  /** The view turns this way, and looks a little down. */
  heading?: Vec3;
  /** Dragging the pointer turns the view. */
  dragLooks?: boolean;
}

/** A screen player's feet and gaze. The gaze turns to what matters, so the pointer stays free for aiming. */
export class Walker {
  /** In the last step the player steered the feet. */
  steered = false;
  /** In the last step something kept the feet from their goal. */
  stuck = false;
  #feet: Vec3;
  #yaw: number;
  #pitch = LEVEL_RAD;
  /** The pitch that the player has chosen, to which the view returns. */
  #ownPitch = LEVEL_RAD;
  /** How far the eyes trail the feet, which smooths stairs. */
  #trailM = 0;
  #ownTurnS = 0;
  #turning = false;
  /** The rotation for a yaw, which a frame asks for many times. */
  #facing = { yaw: 0, rotation: IDENTITY };

  constructor(
    readonly level: Level,
    stand: Pose,
  ) {
    this.#feet = stand.position;
    this.#yaw = yawOf(forward(stand.rotation));
  }

  get stance(): Pose {
    const yaw = this.#yaw;
    if (yaw !== this.#facing.yaw) this.#facing = { yaw, rotation: fromTurn(vec(0, yaw, 0)) };
    return { position: this.#feet, rotation: this.#facing.rotation };
  }

  get head(): Pose {
    const rotation = multiply(this.stance.rotation, fromTurn(vec(this.#pitch, 0, 0)));
    return { position: add(this.#feet, vec(0, EYES_M + this.#trailM, 0)), rotation };
  }

  /** Call it once in each frame, since it also rides the platforms. */
  step(screen: Screen, localMs: number, stepS: number, { focus, goal, heading, dragLooks }: Intent): void {
    const { level } = this;
    const keys = vec(screen.axis("left", "right"), 0, screen.axis("forward", "back") - screen.stick.y);
    this.steered = length(keys) > 0.1;
    const from = this.#feet;
    const to = this.#stride(keys, stepS, this.steered ? undefined : goal);
    this.#feet = vec(to.x, level.settle(to, stepS), to.z);
    this.#trailM = (this.#trailM + from.y - this.#feet.y) * (1 - easing(14, stepS));
    const { platforms } = level.session;
    const carried = platforms.carry(localMs, this.stance);
    if (platforms.ridden) {
      this.#feet = carried.position;
      this.#yaw = yawOf(forward(carried.rotation));
    }

    const turn = screen.axis("turnRight", "turnLeft") - screen.stick.x * Math.abs(screen.stick.x);
    const dragged = dragLooks && screen.dragging;
    this.#yaw += turn * TURN_RPS * stepS + (dragged ? screen.dragRad.x : 0);
    if (dragged) this.#pitch = this.#ownPitch = clamp(this.#pitch - screen.dragRad.y, -STEEPEST_RAD, STEEPEST_RAD);
    this.#ownTurnS = Math.abs(turn) > 0.1 ? OWN_TURN_S : this.#ownTurnS - stepS;
    let pitch = this.#ownPitch;
    if (heading) {
      this.#yaw += shortest(yawOf(heading) - this.#yaw) * easing(6, stepS);
      pitch = HEADING_RAD;
    } else if (focus && this.#ownTurnS <= 0) {
      const gapM = flatDistance(focus, this.#feet);
      const offRad = shortest(yawOf(sub(focus, this.#feet)) - this.#yaw);
      this.#turning = gapM > 0.3 && Math.abs(offRad) > (this.#turning ? AHEAD_RAD : OFF_RAD);
      if (this.#turning) this.#yaw += clamp(offRad * easing(5, stepS), -4 * stepS, 4 * stepS);
      pitch = clamp(Math.atan2(focus.y - this.#feet.y - EYES_M, gapM) + 0.25, -0.8, LEVEL_RAD);
    }
    this.#pitch += (pitch - this.#pitch) * easing(4, stepS);
  }

  /** Keeps the view's pitch as it is now. */
  holdGaze(): void {
    this.#ownPitch = this.#pitch;
  }

  /** Where the feet get to in a frame: on their way to a `goal`, or else as the keys say. */
  #stride(keys: Vec3, stepS: number, goal: Vec3 | undefined): Vec3 {
    const { level } = this;
    const from = this.#feet;
    this.stuck = false;
    if (goal ? flatDistance(goal, from) < THERE_M : length(keys) === 0) return level.walk(from, ZERO);
    const wanted = goal ? flat(sub(goal, from)) : scale(rotate(this.stance.rotation, limit(keys, 1)), WALK_MPS * stepS);
    const stride = limit(wanted, WALK_MPS * stepS);
    let to = level.walk(from, stride);
    if (!goal) return to;
    const gains = (share: number): boolean =>
      flatDistance(from, goal) - flatDistance(to, goal) >= share * length(stride);
    // Feet that only slid along a table would stall before its corner, so they follow its edge at a walking pace.
    const detour = !gains(0.9) && flatDistance(from, goal) > LEAN_M;
    if (detour) to = level.walk(from, scale(normalize(flat(sub(to, from))), length(stride)));
    this.stuck = !gains(detour ? HEADWAY.alongWall : HEADWAY.straight);
    return to;
  }
}

import { fromTurn, type Motion, multiply, type Pose, type Quat, rotate, turnBetween } from "../../schema/pose.ts";
import { addScaled, limit, scale, sub, type Vec3, ZERO } from "../../schema/vector.ts";

/** The fit spans three or four frames of a headset. A longer one lags behind the swing, and a shorter one is noisy. */
const FIT_MS = 35;
export const MOST_SPIN_RADPS = 30;

const moved = (from: Pose, to: Pose): Vec3 => sub(to.position, from.position);
const turned = (from: Pose, to: Pose): Vec3 => turnBetween(from.rotation, to.rotation);

/** A held body's last few poses, from which its throw is worked out. */
export class Swing {
  readonly #poses: { timeMs: number; pose: Pose }[] = [];

  /** `jump` is the turn that the player was given, if they have jumped to this pose. The swing goes on from there. */
  add(timeMs: number, pose: Pose, jump?: Quat): void {
    if (jump && this.#poses.length > 0) this.#carryOver(timeMs, pose, jump);
    this.#poses.push({ timeMs, pose });
    while (this.#poses.length > 2 && this.#poses[0]!.timeMs < timeMs - FIT_MS) this.#poses.shift();
  }

  /** The last pose, with the velocity and spin of a least-squares line through the recent ones. */
  motion(): Motion {
    const { position, rotation } = this.#poses.at(-1)!.pose;
    const spin = limit(this.#slope(turned), MOST_SPIN_RADPS);
    return { position, rotation, velocity: this.velocity(), spin };
  }

  /** The velocity of `motion`, which alone costs far less. */
  velocity(): Vec3 {
    return this.#slope(moved);
  }

  #slope(change: (from: Pose, to: Pose) => Vec3): Vec3 {
    const last = this.#poses.at(-1)!.pose;
    const meanMs = this.#poses.reduce((sum, { timeMs }) => sum + timeMs, 0) / this.#poses.length;
    let moment = ZERO;
    let weight = 0;
    for (const { timeMs, pose } of this.#poses) {
      const offS = (timeMs - meanMs) / 1000;
      moment = addScaled(moment, change(last, pose), offS);
      weight += offS * offS;
    }
    return scale(moment, weight > 0 ? 1 / weight : 0);
  }

  /** Replaces the poses before a jump with ones that lead up to `pose`, at the speed that they had. */
  #carryOver(timeMs: number, { position, rotation }: Pose, jump: Quat): void {
    const before = this.motion();
    const [velocity, spin] = [rotate(jump, before.velocity), rotate(jump, before.spin)];
    for (const earlier of this.#poses) {
      const offS = (earlier.timeMs - timeMs) / 1000;
      earlier.pose = {
        position: addScaled(position, velocity, offS),
        rotation: multiply(fromTurn(scale(spin, offS)), rotation),
      };
    }
  }
}

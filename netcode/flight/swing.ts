import { fromTurn, type Motion, multiply, type Pose, type Quat, rotate, turnBetween } from "../../schema/pose.ts";
import { addScaled, limit, scale, sub, ZERO } from "../../schema/vector.ts";

/** The fit spans three or four frames of a headset. A longer one lags behind the swing, and a shorter one is noisy. */
const FIT_MS = 35;
const MOST_SPIN_RADPS = 30;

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
    const last = this.#poses.at(-1)!.pose;
    const meanMs = this.#poses.reduce((sum, { timeMs }) => sum + timeMs, 0) / this.#poses.length;
    let [velocity, spin, weight] = [ZERO, ZERO, 0];
    for (const { timeMs, pose } of this.#poses) {
      const offS = (timeMs - meanMs) / 1000;
      velocity = addScaled(velocity, sub(pose.position, last.position), offS);
      spin = addScaled(spin, turnBetween(last.rotation, pose.rotation), offS);
      weight += offS * offS;
    }
    const k = weight > 0 ? 1 / weight : 0;
    return { ...last, velocity: scale(velocity, k), spin: limit(scale(spin, k), MOST_SPIN_RADPS) };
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

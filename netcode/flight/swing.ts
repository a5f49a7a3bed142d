import { type Motion, type Pose, turnBetween } from "../../schema/pose.ts";
import { addScaled, limit, scale, sub, ZERO } from "../../schema/vector.ts";

/** The fit spans three or four frames of a headset. A longer one lags behind the swing, and a shorter one is noisy. */
const FIT_MS = 35;
const MOST_SPIN_RADPS = 30;

/** A held body's last few poses, from which its throw is worked out. */
export class Swing {
  readonly #poses: { timeMs: number; pose: Pose }[] = [];

  add(timeMs: number, pose: Pose): void {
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
}

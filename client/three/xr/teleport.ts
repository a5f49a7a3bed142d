import { forward } from "../../../schema/pose.ts";
import { distance, normalize, scale, sub, type Vec3 } from "../../../schema/vector.ts";
import { type Arc, ballistic } from "../arc.ts";
import type { Level } from "../level.ts";
import type { Headset } from "./headset.ts";
import type { TrackedHand } from "./tracked.ts";

const PUSHED = 0.6;
const RELEASED = 0.2;
const SNAP_TURN_RAD = Math.PI / 6;
/** The arc is the path of a stone that leaves the hand at this speed. It reaches about 4 m over level ground. */
const ARC_MPS = 5.5;
const ARC_STEP_S = 0.05;
const LONGEST_ARC_S = 2;

/** Thumbsticks: forwards aims a teleport, which letting go makes, and sideways turns by a step. */
export class Teleport {
  /** The hand that is aiming. */
  #by: TrackedHand | undefined;
  #destination: Vec3 | undefined;
  #turned = false;

  constructor(
    readonly headset: Headset,
    readonly level: Level,
    readonly arc: Arc,
  ) {}

  step(nowMs: number): void {
    const { headset, level, arc } = this;
    const { left, right } = headset.hands;
    const sideways = left.stick.x + right.stick.x;
    if (Math.abs(sideways) > PUSHED && !this.#turned && !this.#by)
      headset.moveTo(headset.stance.position, -Math.sign(sideways) * SNAP_TURN_RAD);
    this.#turned = Math.abs(sideways) > (this.#turned ? RELEASED : PUSHED);

    const hand = [left, right].find(({ stick }) => stick.y > (this.#by ? RELEASED : PUSHED));
    // A stick that has been lost reads as let go, and that is no teleport.
    if (!hand && this.#destination && !this.#by?.lost) headset.moveTo(this.#destination);
    [this.#by, this.#destination] = [hand, undefined];
    if (!hand) return;
    const { position, rotation } = headset.inWorld(hand.pose);
    const at = (timeS: number): Vec3 => ballistic(position, scale(forward(rotation), ARC_MPS), timeS);
    // The path starts at the head, so that a hand which is put through a wall leads nowhere.
    let from = headset.inWorld(headset.head).position;
    let timeS = 0;
    for (; timeS < LONGEST_ARC_S; timeS += ARC_STEP_S) {
      const to = at(timeS);
      const hit = distance(from, to) > 0 && level.cast(from, normalize(sub(to, from)), distance(from, to));
      if (hit) {
        this.#destination = level.landing(hit);
        break;
      }
      from = to;
    }
    arc.trace((share) => at(share * timeS), nowMs, !this.#destination);
    if (this.#destination) arc.mark(this.#destination, 0.3);
  }
}

import { forward } from "../../../schema/pose.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { distance, normalize, scale, sub, type Vec3 } from "../../../schema/vector.ts";
import type { Arc } from "../arc.ts";
import { ballistic } from "../ballistics.ts";
import type { Level } from "../level.ts";
import { inSight } from "../pick.ts";
import type { Headset } from "./headset.ts";
import { DoubleTap } from "./taps.ts";
import type { TrackedHand } from "./tracked.ts";

const PUSHED = 0.6;
const RELEASED = 0.2;
const SNAP_TURN_RAD = Math.PI / 6;
/** The arc is the path of a stone that leaves the hand at this speed. It reaches about 4 m over level ground. */
const ARC_MPS = 5.5;
const ARC_STEP_S = 0.05;
const LONGEST_ARC_S = 2;
/** How far off a pinch's teleport can land. */
const POINTED_M = 8;

/** Thumbsticks: forwards aims a teleport, which letting go makes, and sideways turns by a step. Bare hands pinch twice. */
export class Teleport {
  /** The hand that is aiming. */
  #by: TrackedHand | undefined;
  #destination: Vec3 | undefined;
  #turned = false;
  readonly #taps = { left: new DoubleTap(), right: new DoubleTap() };
  #tapped: Vec3 | undefined;

  constructor(
    readonly headset: Headset,
    readonly level: Level,
    readonly arc: Arc,
  ) {}

  /** `idle` says whether a hand has nothing else to do with a pinch. */
  step(nowMs: number, idle: (hand: Hand) => boolean): void {
    for (const hand of HANDS) this.#pinch(hand, idle(hand), nowMs);
    const { headset, level, arc } = this;
    const { left, right } = headset.hands;
    const sideways = left.stick.x + right.stick.x;
    if (Math.abs(sideways) > PUSHED && !this.#turned && !this.#by)
      headset.moveTo(headset.stance.position, -Math.sign(sideways) * SNAP_TURN_RAD);
    this.#turned = Math.abs(sideways) > (this.#turned ? RELEASED : PUSHED);

    const hand = [left, right].find(({ stick }) => stick.y > (this.#by ? RELEASED : PUSHED));
    // A stick that has been lost reads as let go, and that is no teleport.
    if (!hand && this.#destination && !this.#by?.lost) headset.moveTo(this.#destination);
    this.#by = hand;
    this.#destination = undefined;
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

  #pinch(hand: Hand, idle: boolean, nowMs: number): void {
    const { headset, level, arc } = this;
    const { bare, grip, aim } = headset.hands[hand];
    const tap = this.#taps[hand].step(grip, bare && idle, nowMs);
    if (tap === "aimed") {
      const { position, rotation } = headset.inWorld(aim);
      const eye = headset.inWorld(headset.head).position;
      const hit = inSight(level, eye, position, 0) && level.cast(position, forward(rotation), POINTED_M);
      this.#tapped = hit ? level.landing(hit) : undefined;
    }
    if (!tap || !this.#tapped) return;
    if (tap === "done") headset.moveTo(this.#tapped);
    else arc.mark(this.#tapped, 0.3);
  }
}

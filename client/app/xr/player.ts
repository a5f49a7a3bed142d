import { forward, type Pose } from "../../../schema/pose.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import {
  add,
  addScaled,
  clamp,
  distance,
  dot,
  flat,
  normalize,
  scale,
  sub,
  type Vec3,
  ZERO,
} from "../../../schema/vector.ts";
import type { GameView, HandInput, Input } from "../../net/view.ts";
import { Arc } from "../controls/arc.ts";
import { otherHand } from "../controls/player.ts";
import { onFloor } from "../controls/walker.ts";
import type { Controls, HandsControls } from "../scenes/scene.ts";
import { easing } from "../kit/motion.ts";
import { preferences } from "../preferences.ts";
import type { Headset } from "./headset.ts";

const PUSHED = 0.6;
const RELEASED = 0.2;
const SNAP_TURN_RAD = Math.PI / 6;
const TELEPORT_M = 4;
const FETCH_M = 5;
const FETCH_CONE = Math.cos(0.3);
/** The difference in the hands' heights that is full lock. */
const WHEEL_M = 0.25;

/** Turns a headset's tracking into `Input`, with teleport and a reach aid for small rooms. */
export class HeadsetPlayer {
  readonly aids = new Arc();
  readonly #fetch: Record<Hand, { gripped: boolean; offset: Vec3 }> = {
    left: { gripped: false, offset: ZERO },
    right: { gripped: false, offset: ZERO },
  };
  #destination: Vec3 | undefined;
  #turned = false;

  constructor(readonly headset: Headset) {}

  input(controls: Controls, view: GameView, stepS: number): Input {
    const { headset } = this;
    if (controls.mode === "hands") this.#travel(controls, view.nowMs);
    const stick = controls.mode === "drive" ? this.#drive() : undefined;
    const [left, right] = HANDS.map((hand): HandInput => {
      const { pose, grip, trigger, lost, bare } = headset.hands[hand];
      const holding = view.bodies.some((body) => body.holder === view.seat && body.hand === hand);
      const free = holding || !headset.panel?.isPointedAtBy(hand);
      // A bare hand's pinch is its grip, so the other hand's pinch is its trigger.
      const pulled = bare && controls.mode === "hands" ? headset.hands[otherHand(hand)].grip : trigger > 0.5;
      const input = {
        pose: headset.inWorld(pose),
        grip: grip && (free || !bare),
        trigger: pulled && free,
        lost,
        stick,
      };
      return controls.mode === "hands" ? this.#reach(hand, input, view, stepS) : input;
    });
    const { jumped } = headset;
    headset.jumped = false;
    return { head: headset.inWorld(headset.head), left: left!, right: right!, dominant: preferences.hand, jumped };
  }

  /** Gripping towards something that lies out of reach sends the hand to it, and brings both back. */
  #reach(hand: Hand, input: HandInput, view: GameView, stepS: number): HandInput {
    const fetch = this.#fetch[hand];
    const { position, rotation } = input.pose;
    fetch.offset = scale(fetch.offset, 1 - easing(12, stepS));
    if (input.grip && !fetch.gripped && preferences.reachAid) {
      const lying = view.bodies.find(({ mode, pose }) => {
        const lined = dot(normalize(sub(pose.position, position)), forward(rotation)) > FETCH_CONE;
        return mode === "rest" && lined && distance(pose.position, position) < FETCH_M;
      });
      if (lying) fetch.offset = sub(lying.pose.position, position);
    }
    fetch.gripped = input.grip === true;
    // During a fetch, the hand's recent poses are no guide to a throw.
    const unsettled = distance(fetch.offset, ZERO) > 0.05;
    return {
      ...input,
      pose: { position: add(position, fetch.offset), rotation },
      velocity: unsettled ? ZERO : undefined,
    };
  }

  #travel({ floor }: HandsControls, nowMs: number): void {
    const { headset } = this;
    const { left, right } = headset.hands;
    const sideways = left.stick.x + right.stick.x;
    if (Math.abs(sideways) > PUSHED && !this.#turned && !this.#destination)
      headset.moveTo(headset.inWorld(headset.head).position, -Math.sign(sideways) * SNAP_TURN_RAD);
    this.#turned = Math.abs(sideways) > (this.#turned ? RELEASED : PUSHED);

    const aiming = [left, right].find(({ stick }) => stick.y > (this.#destination ? RELEASED : PUSHED));
    if (!aiming && this.#destination && !left.lost && !right.lost) headset.moveTo(this.#destination);
    this.#destination = undefined;
    if (!aiming) return;
    const from: Pose = headset.inWorld(aiming.pose);
    const pointed = forward(from.rotation);
    const awayM = TELEPORT_M * clamp(0.6 + 0.8 * pointed.y, 0.05, 1);
    this.#destination = onFloor(floor, addScaled(from.position, normalize(flat(pointed)), awayM));
    this.aids.draw(from.position, this.#destination, nowMs);
  }

  #drive(): HandInput["stick"] {
    const { hands } = this.headset;
    const { left, right } = hands;
    const wheel = left.bare && right.bare ? (left.pose.position.y - right.pose.position.y) / WHEEL_M : 0;
    const pedals = hands[preferences.hand].trigger - hands[otherHand(preferences.hand)].trigger;
    return {
      x: clamp(left.stick.x + right.stick.x + wheel, -1, 1),
      y: clamp(pedals + left.stick.y + right.stick.y, -1, 1),
    };
  }
}

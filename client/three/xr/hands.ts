import { otherHand } from "../../../netcode/authority/hold.ts";
import { forward } from "../../../schema/pose.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { add, length, scale, sub, vec, type Vec3, ZERO } from "../../../schema/vector.ts";
import { easing } from "../kit/motion.ts";
import { bodiesIn } from "../../net/bodies/tangible.ts";
import type { BodyView, HandInput, Input } from "../../net/view.ts";
import { Arc } from "../arc.ts";
import { free } from "../free.ts";
import { isJointed, type Level } from "../level.ts";
import { pick } from "../pick.ts";
import { type HandsOptions, stopwatch } from "../player.ts";
import type { SharedView } from "../view.ts";
import type { Headset } from "./headset.ts";
import { Teleport } from "./teleport.ts";

const FETCH_M = 5;
/** How near to a body the hand must point: where it is the only one, and among others. */
const FETCH_CONE_RAD = [0.3, 0.12] as const;
const LONGEST_STEP_S = 0.1;

const isLying = (body: BodyView): boolean => body.mode === "rest" && !body.locked && !isJointed(body);

/** A headset's head and hands in a level: teleports, turns, stairs and platforms, and a reach aid for small rooms. */
export class HeadsetHands {
  /** The teleport's arc. Add it to the scene. */
  readonly aids = new Arc();
  /** The ids of the bodies that a grip would take. */
  targets: string[] = [];
  readonly #fetch: Record<Hand, { gripped: boolean; offset: Vec3 }> = {
    left: { gripped: false, offset: ZERO },
    right: { gripped: false, offset: ZERO },
  };
  readonly #teleport: Teleport;
  readonly #stepS = stopwatch(LONGEST_STEP_S);

  /** `busy` says whether a hand points at a menu of the page's, so that its pinch takes nothing from the scene. */
  constructor(
    readonly headset: Headset,
    readonly level: Level,
    readonly busy: (hand: Hand) => boolean = () => false,
  ) {
    this.#teleport = new Teleport(headset, level, this.aids);
  }

  /** A frame's input. `view` is the last frame's. Call it between `headset.read` and `session.begin`, with `headset.localMs`. */
  input(view: SharedView, localMs: number, options: HandsOptions = {}): Input {
    const { headset, level } = this;
    const stepS = this.#stepS(localMs);
    level.update(view.bodies, options);
    this.aids.hide();
    const holds = (hand: Hand): boolean =>
      view.bodies.some(
        (body) => body.holder !== 0 && body.holder === view.seat && (body.hand === hand || body.bothHands),
      );
    this.#teleport.step(view.nowMs, (hand) => !holds(hand) && !this.busy(hand));
    const { origin, stance } = headset;
    const grounded = {
      position: vec(origin.position.x, level.settle(stance.position, stepS), origin.position.z),
      rotation: origin.rotation,
    };
    headset.carryTo(level.session.platforms.carry(localMs, grounded));

    this.targets = [];
    const input = headset.input();
    for (const hand of HANDS) {
      const { bare } = headset.hands[hand];
      const holding = holds(hand);
      const available = holding || !this.busy(hand);
      // A bare hand's pinch is its grip, so the other hand's pinch is its trigger.
      const pulled = bare ? headset.hands[otherHand(hand)].grip : input[hand].trigger;
      input[hand].grip &&= available || !bare;
      input[hand].trigger = pulled && available;
      this.#reach(hand, input[hand], holding || !available ? undefined : view.bodies, stepS);
    }
    return input;
  }

  dispose(): void {
    free(this.aids);
  }

  /** Gripping towards something that lies out of reach sends the hand to it, and brings both back. It changes `input`. */
  #reach(hand: Hand, input: HandInput, bodies: BodyView[] | undefined, stepS: number): void {
    const { level, headset } = this;
    const fetch = this.#fetch[hand];
    const { position, rotation } = input.pose;
    fetch.offset = scale(fetch.offset, 1 - easing(12, stepS));
    const touched = bodiesIn.get(level.session)?.wouldGrab(hand);
    const aided = bodies && !touched && !input.lost && !fetch.gripped && headset.settings.reachAid !== false;
    const far = aided && headset.hands[hand].pointing ? this.#pointedAt(hand, bodies) : undefined;
    if (far && input.grip) fetch.offset = sub(level.handleOf(far), position);
    const target = touched ?? far?.id;
    if (target !== undefined) this.targets.push(target);
    fetch.gripped = input.grip === true;
    // During a fetch, the hand's recent poses are no guide to a throw.
    if (length(fetch.offset) > 0.05) Object.assign(input, { velocity: ZERO, spin: ZERO });
    input.pose = { position: add(position, fetch.offset), rotation };
  }

  #pointedAt(hand: Hand, bodies: BodyView[]): BodyView | undefined {
    const { position, rotation } = this.headset.inWorld(this.headset.hands[hand].aim);
    const how = { mostM: FETCH_M, coneRad: FETCH_CONE_RAD[bodies.length === 1 ? 0 : 1], wanted: isLying };
    return pick(this.level, { origin: position, direction: forward(rotation) }, bodies, how)?.body;
  }
}

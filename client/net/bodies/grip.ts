import { otherHand, rangeOf, secondOf } from "../../../netcode/authority/hold.ts";
import { Swing } from "../../../netcode/flight/swing.ts";
import { Joint } from "../../../netcode/joint/joint.ts";
import { type Motion, type Pose, still } from "../../../schema/pose.ts";
import type { Hand } from "../../../schema/tracks.ts";
import { add, cross, sub } from "../../../schema/vector.ts";
import type { HandInput, Input } from "../view.ts";
import type { Acts } from "./acts.ts";
import type { SeenBody } from "./body.ts";
import { choose, gapTo, inOwnHands } from "./reach.ts";
import { socketFor } from "./sockets.ts";

/** A hand that closes this long before the body arrives still catches it. */
const GRACE_MS = 60;
/** A jointed body slips from a hand that has gone this far from where it held it. */
const STRAIN_M = 0.75;

const strained = ({ state, current }: SeenBody, grip: Pose): boolean =>
  (Joint.of(state)?.strainM(grip, current.motion) ?? 0) > STRAIN_M;

const isClosed = ({ grip, lost }: HandInput): boolean => grip === true && !lost;

/** One hand: closing it near a body grabs, and opening it throws. */
export class Grasp {
  /** When the hand closed, or undefined while it is open. It is `-Infinity` once this closing has grabbed something. */
  #closedMs: number | undefined;
  #swing = new Swing();

  constructor(
    readonly hand: Hand,
    readonly acts: Acts,
  ) {}

  /** Room time has gone back, so the times of the hand's past would lie in the future. */
  rewind(): void {
    if (this.#closedMs !== undefined) this.#closedMs = -Infinity;
    this.#swing = new Swing();
  }

  wouldGrab(input: HandInput, bodies: readonly SeenBody[]): SeenBody | undefined {
    return input.lost || this.#heldOf(bodies) ? undefined : choose(input, bodies);
  }

  update(hands: Input, bodies: readonly SeenBody[]): void {
    const { acts, hand } = this;
    const { nowMs } = acts.session;
    const input = hands[hand];
    const wasClosed = this.#closedMs !== undefined;
    this.#closedMs = isClosed(input) ? (this.#closedMs ?? nowMs) : undefined;
    const held = this.#heldOf(bodies);
    if (held) {
      this.#swing.add(nowMs, held.playback.snapsTo ?? held.pose, acts.session.jumpOf(hand));
      if (held.current.hand === hand) this.#lead(held, hands, wasClosed, bodies);
      return;
    }
    // A target is a choice of the page's, so it has no grace to run out.
    const closedForMs = nowMs - (this.#closedMs ?? -Infinity);
    const body =
      closedForMs <= GRACE_MS || (input.target !== undefined && closedForMs < Infinity)
        ? choose(input, bodies)
        : undefined;
    if (!body) return;
    const lead = otherHand(hand);
    if (body.state.twoHands && inOwnHands(body)) acts.regrip(body, lead, hands[lead].pose, input.pose);
    else acts.grab(body, hand, input.pose);
    this.#closedMs = -Infinity;
    this.#swing = new Swing();
    this.#swing.add(nowMs, body.playback.snapsTo ?? body.pose);
  }

  #heldOf(bodies: readonly SeenBody[]): SeenBody | undefined {
    for (const body of bodies)
      if (inOwnHands(body) && (body.current.hand === this.hand || secondOf(body.current.motion))) return body;
    return undefined;
  }

  /** Acts for both hands on a body that this one leads. */
  #lead(body: SeenBody, hands: Input, wasClosed: boolean, bodies: readonly SeenBody[]): void {
    const { acts, hand } = this;
    const input = hands[hand];
    const other = hands[otherHand(hand)];
    const { pose, lost, untracked } = input;
    const both = secondOf(body.current.motion) !== undefined;
    if (isClosed(input)) {
      if (both && !isClosed(other)) acts.regrip(body, hand, pose);
      else if (strained(body, pose)) acts.release(body, still(body.pose));
      else if (body.current.streamed) acts.stream(body, this.#motionOf(body));
    } else if (both && isClosed(other) && gapTo(body, other.pose, rangeOf(body.state)) < Infinity) {
      acts.regrip(body, otherHand(hand), other.pose);
    } else {
      // Lost input is a drop: the hand's last recorded motion says nothing of what the player meant.
      // So is finding a body in a hand that is already open, as after a reconnect that lost the release.
      const thrown = wasClosed && !lost && acts.session.stepMs !== Infinity;
      const socket = socketFor(body, bodies);
      const { platforms, nowMs } = acts.session;
      const dropped = body.state.joint ? still(body.pose) : platforms.keepingStill(body.pose, nowMs);
      acts.release(body, thrown ? this.#throwOf(body, input, both) : dropped, untracked);
      if (socket !== undefined) acts.insert(body, socket);
    }
  }

  /** The body moves as the swing does, from where it is drawn. */
  #motionOf({ pose: { position, rotation } }: SeenBody): Motion {
    const { velocity, spin } = this.#swing.motion();
    return { position, rotation, velocity, spin };
  }

  #throwOf(body: SeenBody, { pose, velocity, spin }: HandInput, both: boolean): Motion {
    const motion = this.#motionOf(body);
    if (!velocity) return motion;
    if (!spin) return { ...motion, velocity };
    const { position } = body.playback.snapsTo ?? motion;
    // Two hands turn a body otherwise than either turns itself.
    const turning = both ? motion.spin : spin;
    return { ...motion, velocity: add(velocity, cross(turning, sub(position, pose.position))), spin: turning };
  }
}

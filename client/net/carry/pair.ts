import { between, type Holding, softened } from "../../../netcode/carry/coupling.ts";
import { aligned } from "../../../netcode/carry/handles.ts";
import { PartnerPredictor } from "../../../netcode/carry/partner.ts";
import { type CarriedSample, type CarriedState, GIVEN_WRAP_MJ, type Grip, holdTrack } from "../../../schema/carry.ts";
import { multiply, type Pose } from "../../../schema/pose.ts";
import { add, addScaled, dot, lerp, scale, sub, UP, type Vec3, ZERO } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { OwnHand } from "./hand.ts";

/** The anchors move only as the grip slips. News of that is taken in over this long. */
const SLIP_MS = 120;

export function gripOf(sample: CarriedSample, seat: number): Grip | undefined {
  if (seat === 0) return undefined;
  if (sample.firstSeat === seat) return { seat, anchor: sample.firstAnchor, force: sample.firstForce };
  return sample.secondSeat === seat ? { seat, anchor: sample.secondAnchor, force: sample.secondForce } : undefined;
}

/** A holder's prediction of a carry: the body between one's own hand as it is, and the partner's as predicted. */
export class Pair {
  /** While this is set, the body stays where it is, whatever the hands do. */
  waiting = false;
  #predictor: PartnerPredictor | undefined;
  #anchors: [own: Vec3, other: Vec3] | undefined;
  #firmness = 1;
  /** The server's latest pose. The anchors are given for its rotation. */
  #judged: Pose;
  /** The height at which the carry began. After a stall, the first pose that is heard of may be well above it. */
  readonly #fromM: number;

  constructor(
    readonly session: Session,
    readonly partner: number,
    readonly state: CarriedState,
    readonly confine: (from: Vec3, to: Vec3) => Vec3,
    public pose: Pose,
    /** The partner's `givenMj` before the carry began. */
    private receivedMj: number | undefined,
  ) {
    this.#judged = pose;
    this.#fromM = Math.min(pose.position.y, state.y);
  }

  /** Where the partner's hand is taken to be. */
  get partnerPoint(): Vec3 | undefined {
    return this.#predictor?.point;
  }

  /** Predicts one frame. `stepMs` must be finite. */
  update(hand: OwnHand, sample: CarriedSample, stepMs: number): void {
    const { session, partner, state } = this;
    const source = session.source(partner);
    const holds = source.history(holdTrack);
    const [own, other] = [gripOf(sample, session.seat), gripOf(sample, partner)];
    if (!holds.newest || !own || !other || !hand.point) return;

    const { givenMj, point } = holds.newest.value;
    const liftedJ = state.stiffnessNpm * state.sagM * Math.max(0, this.pose.position.y - this.#fromM);
    const giftMj = (givenMj - (this.receivedMj ?? givenMj)) & (GIVEN_WRAP_MJ - 1);
    hand.tank.share(stepMs / 1000, giftMj / 1000, liftedJ);
    this.receivedMj = givenMj;
    this.#predictor ??= new PartnerPredictor(point);
    if (this.waiting && this.#anchors) return;

    const { safeMs, transitMs } = source.timeline;
    this.#predictor.step(
      { newestMs: holds.newest.timeMs, at: (timeMs) => holds.at(timeMs)!.point },
      { newestMs: session.nowMs, at: (timeMs) => hand.trail.at(timeMs)! },
      stepMs,
      safeMs - transitMs,
    );
    const share = this.#anchors && state.pressed ? 1 - Math.exp(-stepMs / SLIP_MS) : 1;
    const [ownBefore, otherBefore] = this.#anchors ?? [own.anchor, other.anchor];
    this.#anchors = [lerp(ownBefore, own.anchor, share), lerp(otherBefore, other.anchor, share)];
    this.#firmness += (sample.firmness * hand.tank.firmness - this.#firmness) * share;
    this.#judged = sample.pose;
    this.pose = this.#solve(hand.point).pose;
  }

  forceAt(point: Vec3): Vec3 {
    return this.#solve(point).force;
  }

  #solve(point: Vec3): { pose: Pose; force: Vec3 } {
    if (!this.#anchors || !this.#predictor) return { pose: this.pose, force: ZERO };
    const { pressed, sagM, stiffnessNpm } = this.state;
    let hands: [Holding, Holding] = [
      { point, anchor: this.#anchors[0] },
      { point: this.#predictor.point, anchor: this.#anchors[1] },
    ];
    let { rotation } = this.#judged;
    if (!pressed) {
      const turned = aligned(...hands);
      [hands, rotation] = [turned.hands, multiply(turned.turn, rotation)];
    }
    const [own, other] = hands;
    const wanted = addScaled(between(own, other), UP, -sagM);
    const pose = this.waiting ? this.pose : { position: this.confine(this.pose.position, wanted), rotation };
    const stretch = sub(add(pose.position, own.anchor), softened(own, other, this.#firmness));
    // A pressed body cannot be pulled. It stays until the server says that it has fallen.
    if (pressed && dot(stretch, sub(own.anchor, other.anchor)) <= 0) return { pose: this.pose, force: ZERO };
    return { pose, force: scale(stretch, stiffnessNpm) };
  }
}

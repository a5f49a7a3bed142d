import { between, GUESSING_MS, type Holding, NO_LEEWAY, outOfLine, softened } from "../../../netcode/carry/coupling.ts";
import { FIRM, Give, Speedometer, STILL_MPS } from "../../../netcode/carry/give.ts";
import { LeewayGauge, SETTLING_S, SLIGHT_M } from "../../../netcode/carry/leeway.ts";
import { reserveFor } from "../../../netcode/carry/tank.ts";
import { aligned } from "../../../netcode/carry/handles.ts";
import { PartnerPredictor } from "../../../netcode/carry/partner.ts";
import { type CarriedSample, type CarriedState, GIVEN_WRAP_MJ, type Grip, holdTrack } from "../../../schema/carry.ts";
import { multiply, type Pose } from "../../../schema/pose.ts";
import {
  add,
  addScaled,
  clamp,
  dot,
  length,
  lerp,
  normalize,
  scale,
  sub,
  UP,
  type Vec3,
  ZERO,
} from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { OwnHand } from "./hand.ts";

/** A slip of the grip, or a change of firmness, is taken in over this long. */
const EASE_MS = 120;
/** Samples that are later than usual by the first of these are a stall, which is remembered for the second. */
const [STALLED_MS, WARY_MS] = [500, 5000];
/** A hand that carries is faster than this. */
const MOVING_MPS = 0.05;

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
  readonly #firmness = { ...FIRM };
  readonly #speed = new Speedometer();
  #heldS = 0;
  #sinceStallMs = Infinity;
  #squeeze = ZERO;
  /** The server's latest pose. The anchors are given for its rotation. */
  #judged: Pose;
  readonly #give = new Give();
  readonly #gauge: LeewayGauge;
  /** The instant up to which the gauge has seen both hands. */
  #gaugedMs = Infinity;
  #leeway = NO_LEEWAY;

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
    this.#gauge = new LeewayGauge(state.pressed);
  }

  /** Where the partner's hand is taken to be. */
  get partnerPoint(): Vec3 | undefined {
    return this.#predictor?.point;
  }

  /** The part of the force that does not change during the carry: the weight, and the squeeze that the grip settled at. */
  get steadyForce(): Vec3 {
    return addScaled(this.#squeeze, UP, -this.state.stiffnessNpm * this.state.sagM);
  }

  /** Predicts one frame. `stepMs` must be finite. */
  update(hand: OwnHand, sample: CarriedSample, stepMs: number): void {
    const { session, partner, state } = this;
    const source = session.source(partner);
    const holds = source.history(holdTrack);
    const [own, other] = [gripOf(sample, session.seat), gripOf(sample, partner)];
    if (!holds.newest || !own || !other || !hand.point) return;

    const { givenMj, point } = holds.newest.value;
    const { safeMs, transitMs } = source.timeline;
    const stepS = stepMs / 1000;
    const axis = state.pressed ? normalize(sub(own.anchor, other.anchor)) : ZERO;
    if (!this.#predictor) hand.tank.reset();
    const giftMj = (givenMj - (this.receivedMj ?? givenMj)) & (GIVEN_WRAP_MJ - 1);
    hand.tank.share(stepS, giftMj / 1000, reserveFor(state, safeMs));
    this.receivedMj = givenMj;
    this.#predictor ??= new PartnerPredictor(point);
    if (this.waiting) this.#sinceStallMs = 0;
    if (this.waiting && this.#anchors) return;

    this.#predictor.step(
      { newestMs: holds.newest.timeMs, at: (timeMs) => holds.at(timeMs)!.point },
      { newestMs: session.nowMs, at: (timeMs) => hand.trail.at(timeMs)! },
      stepMs,
      safeMs - transitMs,
      // A squeeze that has leeway is soft, and its corrections need not be held back.
      scale(axis, 1 / Math.hypot(1, this.#leeway.mostM / SLIGHT_M)),
    );
    const eased = this.#anchors ? 1 - Math.exp(-stepMs / EASE_MS) : 1;
    const [ownBefore, otherBefore] = this.#anchors ?? [own.anchor, other.anchor];
    const slipped = state.pressed ? eased : 1;
    this.#anchors = [lerp(ownBefore, own.anchor, slipped), lerp(otherBefore, other.anchor, slipped)];

    // A hand that keeps still cannot swing against the other, so it feels a push at the whole stiffness.
    const moving = clamp((this.#speed.step(hand.point, stepS) - STILL_MPS) / (MOVING_MPS - STILL_MPS), 0, 1);
    // After a stall, though, the gap between the hands is no push.
    const ageMs = session.nowMs - holds.newest.timeMs;
    this.#sinceStallMs = ageMs - transitMs > STALLED_MS ? 0 : this.#sinceStallMs + stepMs;
    const softness = this.#sinceStallMs < WARY_MS ? 1 : moving;
    const most = { near: 1 + (sample.firmness - 1) * softness, far: sample.firmness };
    const hands = this.#hands(hand.point)!;
    this.#gaugeLeeway(hand, holds.newest.timeMs, point, transitMs, eased);
    const outM = length(outOfLine(...hands, state.pressed, this.#leeway));
    this.#give.step(between(...hands), outM, stepS, ageMs, most);
    for (const zone of ["near", "far"] as const)
      this.#firmness[zone] += (this.#give[zone] - this.#firmness[zone]) * eased;
    this.#judged = sample.pose;
    const { pose, force } = this.#solve(hand.point);
    this.pose = pose;
    if ((this.#heldS += stepS) < SETTLING_S) this.#squeeze = scale(axis, dot(force, axis));
  }

  forceAt(point: Vec3): Vec3 {
    return this.#solve(point).force;
  }

  /**
   * The leeway is taken from both hands as they were at `heardMs`, which is what the server sees. Taken from the
   * prediction, it could be more than the server's, and a body that felt safe would fall.
   */
  #gaugeLeeway(hand: OwnHand, heardMs: number, partnerPoint: Vec3, transitMs: number, eased: number): void {
    const [own, other] = this.#hands(hand.trail.at(heardMs)!)!;
    const ageMs = this.session.nowMs - heardMs;
    const guessedMs = ageMs - transitMs > GUESSING_MS ? ageMs - transitMs : 0;
    const stepS = Math.max(0, heardMs - this.#gaugedMs) / 1000;
    this.#gaugedMs = heardMs;
    this.#gauge.step(own, { ...other, point: partnerPoint }, stepS, transitMs, guessedMs);
    const { restM, mostM } = this.#gauge.after(ageMs / 1000);
    this.#leeway = { restM, mostM: this.#leeway.mostM + (mostM - this.#leeway.mostM) * eased };
  }

  #hands(point: Vec3): [own: Holding, other: Holding] | undefined {
    if (!this.#anchors || !this.#predictor) return undefined;
    return [
      { point, anchor: this.#anchors[0] },
      { point: this.#predictor.point, anchor: this.#anchors[1] },
    ];
  }

  #solve(point: Vec3): { pose: Pose; force: Vec3 } {
    let hands = this.#hands(point);
    if (!hands) return { pose: this.pose, force: ZERO };
    const { pressed, sagM, stiffnessNpm } = this.state;
    let { rotation } = this.#judged;
    if (!pressed) {
      const turned = aligned(...hands);
      [hands, rotation] = [turned.hands, multiply(turned.turn, rotation)];
    }
    const [own, other] = hands;
    const wanted = addScaled(between(own, other), UP, -sagM);
    const pose = this.waiting ? this.pose : { position: this.confine(this.pose.position, wanted), rotation };
    const out = outOfLine(own, other, pressed, this.#leeway);
    const stretch = sub(add(pose.position, own.anchor), softened(own.point, out, this.#firmness));
    // A pressed body cannot be pulled. It stays until the server says that it has fallen.
    if (pressed && dot(stretch, sub(own.anchor, other.anchor)) <= 0) return { pose: this.pose, force: ZERO };
    return { pose, force: scale(stretch, stiffnessNpm) };
  }
}

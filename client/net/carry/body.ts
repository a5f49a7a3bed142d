import { STALL_MS, WAIT_MS } from "../../../netcode/carry/coupling.ts";
import { Ease } from "../../../netcode/ease.ts";
import { History } from "../../../netcode/history.ts";
import { playout } from "../../../netcode/policies/basic.ts";
import { Timeline } from "../../../netcode/timeline.ts";
import { type CarriedSample, type CarriedState, carriedTrack } from "../../../schema/carry.ts";
import { blendPoses, type Pose } from "../../../schema/pose.ts";
import type { Sample } from "../../../schema/stream.ts";
import { add, addScaled, distance, dot, length, scale, sub, vec, type Vec3, ZERO } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { BodyView } from "../view.ts";
import type { OwnHand } from "./hand.ts";
import { gripOf, Pair } from "./pair.ts";

/** What a client knows of a carried body's surroundings and surface. Without them it goes wherever the hands do. */
export interface CarriedShape {
  /** How far the body's centre gets on its way from `from` to `to`. */
  confine?(from: Vec3, to: Vec3): Vec3;
  /** Where a hand at `point` touches the free body, from its centre. `last` is where it did a frame ago. */
  touch?(point: Vec3, pose: Pose, last: Vec3 | undefined): Vec3 | undefined;
}

export interface CarriedView extends BodyView {
  /** The two seats that carry it, or none. `holder` is one's own seat if that is one of them, and else the first. */
  holders: number[];
  /** The other holder's hand, where one's own view has it. */
  partnerPoint?: Vec3;
  /** It hangs still, waiting for a holder whose link has stalled. */
  waiting?: { seat: number; leftS: number };
}

/** When the force switches between the prediction and the server's pose, the step dies away over this long. */
const FADE_MS = 150;
const LONGEST_STEP_MS = 250;
const NO_LINKS = { own: { upMs: 0, downMs: 0 }, others: [] };

/** One carried body, as one client draws and feels it. */
export class CarriedBody {
  /** For how long this client has heard nothing from the partner with whom it carries the body. */
  silenceMs = 0;
  #poses = new History<Pose>(blendPoses);
  readonly #timeline = new Timeline();
  readonly #ease = new Ease();
  #sample: CarriedSample | undefined;
  #sampleMs = 0;
  #placements: number;
  #pair: Pair | undefined;
  #pose: Pose;
  #anchor: Vec3 | undefined;
  /** Where one's own hand was in the last frame. */
  #point: Vec3 | undefined;
  /** What the last frame's pose and force were based on. It is empty if there is nothing to ease from. */
  #basis: "" | "free" | "pair" | "waiting" = "";
  #force = ZERO;
  #fadingForce = ZERO;

  constructor(
    readonly session: Session,
    readonly id: string,
    readonly state: CarriedState,
    readonly shape: CarriedShape,
  ) {
    this.#pose = this.#restPose;
    this.#placements = state.placements;
  }

  receive({ values, timeMs }: Sample): void {
    this.#sample = carriedTrack.unpack(values);
    this.#sampleMs = timeMs;
    this.#poses.push(timeMs, this.#sample.pose);
    this.#timeline.arrive(timeMs, this.session.clock.roomMs(performance.now()));
  }

  /** `givenMj` has the energy that each seat had passed to its partner by the last frame. */
  update(hand: OwnHand, givenMj: ReadonlyMap<number, number | undefined>): CarriedView {
    const { session, state, id } = this;
    const { seat } = session;
    const stepMs = Math.min(session.stepMs, LONGEST_STEP_MS);
    const holders = state.first === 0 ? [] : [state.first, state.second];
    const partner = holders.includes(seat) ? state.first + state.second - seat : 0;
    const waiting = this.#waiting(partner);
    const { alignHands } = session.netcode;

    if (state.placements !== this.#placements) this.#forgetPast();
    this.#point = hand.point;
    const before = this.#pose;
    if (!alignHands || partner === 0 || !hand.point || !this.#sample) this.#pair = undefined;
    else {
      const confine = this.shape.confine ?? ((_, to) => to);
      if (this.#pair?.partner !== partner)
        this.#pair = new Pair(session, partner, state, confine, this.#sample.pose, givenMj.get(partner));
      this.#pair.waiting = waiting !== undefined;
      this.#pair.update(hand, this.#sample, stepMs);
    }
    this.#pose = this.#pair?.pose ?? this.#judged(alignHands, this.#basis !== "free");
    this.#anchor = hand.point && !this.#pair ? this.shape.touch?.(hand.point, this.#pose, this.#anchor) : undefined;

    const basis = this.#pair ? (waiting ? "waiting" : "pair") : "free";
    this.#fadingForce = scale(this.#fadingForce, Math.exp(-stepMs / FADE_MS));
    if (basis !== this.#basis && this.#basis !== "" && hand.point) {
      this.#ease.absorb(before, this.#pose);
      this.#fadingForce = sub(this.#force, this.#springAt(hand.point));
    }
    this.#basis = basis;
    this.#ease.advance(session.stepMs / 1000);
    this.#force = hand.point ? this.forceAt(hand.point) : ZERO;

    const mode = holders.length > 0 ? "held" : state.resting ? "rest" : "flight";
    const view = { id, kind: state.kind, pose: this.#ease.apply(this.#pose), mode, holders, waiting } as const;
    return { ...view, holder: partner === 0 ? state.first : seat, partnerPoint: this.#pair?.partnerPoint };
  }

  /** The part of its force on one's own hand that does not change during a carry. */
  get steadyForce(): Vec3 {
    return this.#pair?.steadyForce ?? ZERO;
  }

  forceAt(point: Vec3): Vec3 {
    if (!this.session.netcode.alignHands) return this.#servedAt(point);
    const spring = this.#springAt(point);
    return spring === ZERO ? ZERO : add(spring, this.#fadingForce);
  }

  /** The body has been placed, so nothing is to be blended or eased from where it was. */
  #forgetPast(): void {
    this.#placements = this.state.placements;
    this.#poses = new History<Pose>(blendPoses);
    if (this.#sample) this.#poses.push(this.#sampleMs, this.#sample.pose);
    this.#ease.advance(Infinity);
    [this.#basis, this.#fadingForce, this.#pair, this.#anchor] = ["", ZERO, undefined, undefined];
  }

  /**
   * The server's latest force, which is all that a frame is given. Between frames the hand's own spring answers at
   * once, as it does in a loop that runs beside the device. A force that ignored the handle would feed its swing.
   */
  #servedAt(point: Vec3): Vec3 {
    const { session, state } = this;
    const served = (this.#sample && !state.resting && gripOf(this.#sample, session.seat)?.force) || ZERO;
    if (length(served) === 0) return ZERO;
    const force = addScaled(served, sub(this.#point ?? point, point), state.stiffnessNpm);
    return state.pressed && dot(force, served) <= 0 ? ZERO : force;
  }

  #springAt(point: Vec3): Vec3 {
    if (this.#pair) return this.#pair.forceAt(point);
    const anchor = this.shape.touch?.(point, this.#pose, this.#anchor);
    return anchor ? scale(sub(add(this.#pose.position, anchor), point), this.state.stiffnessNpm) : ZERO;
  }

  get #restPose(): Pose {
    const { x, y, z, qx, qy, qz, qw } = this.state;
    return { position: vec(x, y, z), rotation: { x: qx, y: qy, z: qz, w: qw } };
  }

  /** The server's pose: interpolated behind a jitter buffer, or else the latest that has come. */
  #judged(buffered: boolean, afresh: boolean): Pose {
    const { nowMs, stepMs } = this.session;
    const timeline = this.#timeline;
    const { newest } = this.#poses;
    if (!newest) return this.#restPose;
    if (!buffered) return this.state.resting ? this.#restPose : newest.value;
    timeline.advance(nowMs, afresh ? Infinity : stepMs, playout(timeline.measure(), NO_LINKS));
    // A sample that is far from the state's rest pose is from before a reconnect.
    const settled = timeline.timeMs >= newest.timeMs || distance(newest.value.position, this.state) > 0.01;
    return this.state.resting && settled ? this.#restPose : this.#poses.at(Math.min(timeline.timeMs, newest.timeMs))!;
  }

  #waiting(partner: number): CarriedView["waiting"] {
    const { session, state } = this;
    const { nowMs } = session;
    const heardMs = partner === 0 ? nowMs : session.source(partner).timeline.heardMs;
    this.silenceMs = nowMs - heardMs;
    if (state.waitingFor === 0 && this.silenceMs <= STALL_MS) return undefined;
    const dropAtMs = state.waitingFor === 0 ? heardMs + STALL_MS + WAIT_MS : state.dropAtMs;
    return { seat: state.waitingFor || partner, leftS: Math.max(0, dropAtMs - nowMs) / 1000 };
  }
}

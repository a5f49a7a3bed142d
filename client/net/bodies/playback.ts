import { gripOf } from "../../../netcode/authority/hold.ts";
import { Ease } from "../../../netcode/ease.ts";
import { Joint } from "../../../netcode/joint/joint.ts";
import { blendPoses, compose, ORIGIN, type Pose } from "../../../schema/pose.ts";
import type { BodyState } from "../../../schema/shared.ts";
import type { BodySample } from "../../../schema/tracks.ts";
import { add, dot, smoothstep, sub, type Vec3 } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import { Aboard } from "./aboard.ts";
import { type Episode, intercepts } from "./episode.ts";
import { Flight } from "./flight.ts";
import type { HeldBy } from "./takers.ts";

/** How long a `snap` body takes to settle into the hand. */
const SNAP_MS = 150;
/** A flight starts at most this far in. After an outage, the rest of it is shown late instead of skipped. */
const MOST_LEAD_MS = 60;

/** Works out where one body is drawn in the episode that is shown, and eases the step from one episode to the next. */
export class Playback {
  /** The body has been seen to land since it was last held. */
  landed = false;
  /** Set by the simulation while this client owns the body in a streamed flight. */
  simulated: Pose | undefined;
  /** The hand's pose, while a `snap` body is on its way there. That motion is not the player's. */
  snapsTo: Pose | undefined;
  /** The time of the sample that is drawn, while someone else streams it. */
  #streamedMs: number | undefined;
  /** The episode's own pose, before easing. */
  #target: Pose;
  readonly #ease = new Ease();
  readonly #aboard: Aboard;
  /** By episode, so that a flight goes on from where it was when a refused catch rolls back to it. */
  readonly #flights = new WeakMap<Episode["key"], Flight>();
  /** The last of those that was asked for, which spares a frame many look-ups. */
  #latest: { key: Episode["key"]; flight: Flight } | undefined;

  constructor(
    readonly session: Session,
    readonly state: BodyState,
    readonly heldBy: HeldBy,
    /** How far from its origin the body can be taken hold of. */
    readonly sizeM: number,
    public episode: Episode,
  ) {
    this.#aboard = new Aboard(session.platforms, (from, to) => this.absorb(from, to));
    this.#target = this.#aboard.rest(episode);
  }

  get pose(): Pose {
    const pose = this.#ease.apply(this.#target);
    // An ease, and a path between two knots, would cut the corner of a hinge's arc.
    if (this.episode.mode === "rest" && pose === this.#target) return pose;
    return Joint.of(this.episode)?.constrain(pose) ?? pose;
  }

  /** The episode's flight, unless it is streamed. */
  get flight(): Flight | undefined {
    const { episode } = this;
    if (episode.mode !== "flight" || episode.streamed) return undefined;
    if (this.#latest?.key === episode.key) return this.#latest.flight;
    let flight = this.#flights.get(episode.key);
    if (!flight) {
      flight = new Flight(this.session, this.state, episode, this.heldBy, this.sizeM);
      this.#flights.set(episode.key, flight);
    }
    this.#latest = { key: episode.key, flight };
    return flight;
  }

  /** Whether this client holds or simulates the body. */
  get owned(): boolean {
    const { seat } = this.session;
    return seat !== 0 && this.episode.owner === seat && this.episode.mode !== "rest";
  }

  /** Plays one frame. `taken` is the confirmed grab or strike that will end the flight. Unless `eased`, corrections end at once. */
  advance(stepMs: number, taken: Episode | undefined, eased: boolean): void {
    // A body that was let go at a socket is not shown falling while the server judges that claim.
    const claimed = this.flight && !taken && this.state.mode === "flight" && this.state.socket !== "";
    this.flight?.advance(claimed ? 0 : stepMs, taken);
    this.#ease.advance(eased ? stepMs / 1000 : Infinity);
    this.#target = this.#poseAt(this.session.timeOf(this.episode.by));
  }

  /** Takes in a landing or a simulated pose that has come about since `advance`. */
  refresh(): void {
    const { mode, by } = this.episode;
    if (this.flight?.landed || (mode === "rest" && by !== 0)) this.landed = true;
    if (this.simulated) this.#target = this.simulated;
  }

  /** Moves on in a flight that began between two frames. */
  skip(spanMs: number): void {
    this.flight?.advance(spanMs, undefined);
    this.#target = this.#poseAt(this.session.timeOf(this.episode.by));
  }

  /** Files a sample. A body that has stood still for want of one, as on a link that is short of budget, eases on. */
  receive({ key, samples, by }: Episode, timeMs: number, sample: BodySample): void {
    const drawnMs = this.session.source(by).timeline.timeMs;
    const starved = key === this.episode.key && samples.newest && samples.newest.timeMs < drawnMs;
    const from = starved ? samples.newest?.value.pose : undefined;
    samples.push(timeMs, sample);
    if (from && this.episode.mode === "flight") this.#ease.absorb(from, samples.at(Math.min(drawnMs, timeMs))!.pose);
  }

  /** Eases away a step of the episode's own pose. */
  absorb(from: Pose, to: Pose): void {
    this.#ease.absorb(from, to);
  }

  shift(by: Vec3): void {
    this.#ease.absorb({ ...this.#target, position: add(this.#target.position, by) }, this.#target);
  }

  /** Starts an episode at its own pose, and ends any correction. */
  jumpTo(next: Episode): void {
    this.#ease.advance(Infinity);
    this.#start(next, this.session.timeOf(next.by));
  }

  /** Starts an episode from where the body is drawn, and eases the difference away. */
  easeTo(next: Episode): void {
    const { session } = this;
    const remote = next.by !== 0 && next.by !== session.seat;
    const nowMs = session.timeOf(next.by);
    // The two episodes are compared at the instant of the hand-over, so that true motion is not mistaken for a jump.
    // A flight has already been advanced to the end of this frame, so it is compared there, unless it was struck.
    const handOverMs =
      remote && (!this.flight || next.struck)
        ? Math.min(nowMs, Math.max(next.atMs, session.source(next.by).previousMs))
        : nowMs;
    const from = this.episode.by === next.by && !this.simulated ? this.#poseAt(handOverMs) : this.#target;
    this.#start(next, handOverMs);
    if (remote) this.#skipLead(next, handOverMs, from);
    this.#ease.absorb(from, this.#target);
    if (remote && nowMs > handOverMs) this.flight?.advance(Math.min(nowMs - handOverMs, session.stepMs), undefined);
    this.#target = this.#poseAt(nowMs);
  }

  /**
   * A predicted hand can pass a release before the news of it comes. The flight then starts as far in as the hand was
   * `drawn`, and no further, since making up the difference would show as speed.
   */
  #skipLead({ by, atMs, motion }: Episode, handOverMs: number, drawn: Pose): void {
    const { position, velocity } = motion;
    const aheadMs = (1000 * dot(sub(drawn.position, position), velocity)) / dot(velocity, velocity);
    const source = this.session.source(by);
    const lateMs = Math.min(aheadMs, handOverMs - atMs, source.timeMs - source.timeline.timeMs, MOST_LEAD_MS);
    if (!(lateMs > 0)) return;
    this.flight?.advance(lateMs, undefined);
    this.#target = this.#poseAt(handOverMs);
  }

  /** The velocities that its owner gave with the samples up to the one that is drawn, while someone else streams it. */
  get streamedVelocities(): Vec3[] {
    const { samples } = this.episode.samples;
    return samples.filter(({ timeMs }) => timeMs <= (this.#streamedMs ?? -Infinity)).map(({ value }) => value.velocity);
  }

  #start(episode: Episode, atMs: number): void {
    this.episode = episode;
    this.simulated = this.snapsTo = this.#streamedMs = undefined;
    if (intercepts(episode) || episode.by === 0) this.landed = false;
    this.#target = this.#poseAt(atMs);
  }

  #poseAt(timeMs: number): Pose {
    const { session, flight } = this;
    const { mode, motion, samples, streamed, by, hand, atMs } = this.episode;
    if (mode === "rest") return this.#aboard.rest(this.episode);
    if (flight) return this.#aboard.place(this.episode, flight.motion, atMs + 1000 * flight.shownS, flight);
    if (mode === "flight" && this.owned) return this.simulated ?? this.#aboard.place(this.episode, motion, atMs);
    if (streamed && by !== session.seat) {
      // Streamed poses are not predicted, so they are drawn from the buffer, and their owner is kept in step with them.
      const source = session.source(by);
      source.keepInStep();
      const bufferedMs = Math.min(timeMs, source.timeline.timeMs, samples.newest?.timeMs ?? Infinity);
      const sample = samples.at(bufferedMs);
      if (sample?.landed) this.landed = true;
      this.#streamedMs = bufferedMs;
      if (sample)
        return this.#aboard.place(this.episode, sample.pose, Math.max(bufferedMs, samples.samples[0]!.timeMs));
    }
    const avatar = session.avatar(by, timeMs);
    if (mode === "flight" || !avatar) return this.#target;
    const grip = gripOf(avatar, hand, motion);
    const joint = Joint.of(this.episode);
    if (joint) return joint.follow(grip, motion);
    if (!this.state.snap) return compose(grip, motion);
    this.snapsTo = timeMs - atMs < SNAP_MS ? grip : undefined;
    return compose(grip, blendPoses(motion, ORIGIN, smoothstep((timeMs - atMs) / SNAP_MS)));
  }
}

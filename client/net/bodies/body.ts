import { Ease } from "../../../netcode/ease.ts";
import { Path } from "../../../netcode/flight/path.ts";
import { History } from "../../../netcode/history.ts";
import type { Physics } from "../../../netcode/physics.ts";
import { blendPoses, compose, ORIGIN, type Pose } from "../../../schema/pose.ts";
import type { BodyState } from "../../../schema/shared.ts";
import type { Sample } from "../../../schema/stream.ts";
import { decodeTrack, trackOf } from "../../../schema/track-ids.ts";
import { bodyTrack, watchTrack } from "../../../schema/tracks.ts";
import { smoothstep } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { BodyView } from "../view.ts";
import { type Episode, episodeOf } from "./episode.ts";
import { Flight } from "./flight.ts";

/** How long a `snap` body takes to settle into the hand. */
const SNAP_MS = 150;

/**
 * One body as this client is shown it. The server's episodes queue up, and each starts when the avatar of the player
 * who caused it gets there. The client's own acts start at once, and are undone if they are refused.
 */
export class SeenBody {
  current: Episode;
  /** Where it is drawn. */
  pose: Pose;
  /** It has been seen to land since it was last held. */
  landed = false;
  /** Set by the simulation while this client owns it in a streamed flight. */
  simulated: Pose | undefined;
  #raw: Pose;
  #queue: Episode[] = [];
  /** The server's last episode, and the last one that was shown or that confirmed an act of ours. */
  #latest: Episode;
  #base: Episode;
  #unconfirmed: number[] = [];
  #fresh = true;
  readonly #ease = new Ease();
  readonly #flights = new WeakMap<Episode, Flight>();

  constructor(
    readonly session: Session,
    /** Undefined if there is none, or if it has no shape for this body. */
    readonly physics: Physics | undefined,
    readonly id: string,
    readonly state: BodyState,
  ) {
    this.current = this.#latest = this.#base = episodeOf(state);
    this.pose = this.#raw = this.current.motion;
  }

  /** The current flight, if it is one that every client computes. */
  get flight(): Flight | undefined {
    const { current } = this;
    if (current.mode !== "flight" || current.streamed) return undefined;
    let flight = this.#flights.get(current);
    if (!flight) {
      flight = new Flight(this.session, current, new Path(this.physics, this.state, current.motion));
      this.#flights.set(current, flight);
    }
    return flight;
  }

  get owned(): boolean {
    return this.session.seat !== 0 && this.current.owner === this.session.seat && this.current.mode !== "rest";
  }

  /** Somebody has already done more to it than has been shown. */
  get behind(): boolean {
    return this.#queue.some(({ tenure }) => tenure > this.current.tenure) && this.#unconfirmed.length === 0;
  }

  view(): BodyView {
    const { mode, by, hand, act, tenure } = this.current;
    const { id, state, pose } = this;
    if (mode !== "held") return { id, kind: state.kind, pose, mode, holder: 0 };
    return { id, kind: state.kind, pose, mode, holder: by, hand, claim: tenure < 0 ? act : undefined };
  }

  /** Takes in the server's state. After a reconnect, acts that it never got are forgotten. */
  sync(resumed: boolean): void {
    const { state } = this;
    if (state.tenure !== this.#latest.tenure || state.mode !== this.#latest.mode) this.#hear(episodeOf(state));
    else if (state.owner !== this.#latest.owner) this.#latest.owner = state.owner;
    if (!resumed) return;
    this.#queue = [episodeOf(state)];
    this.#latest = this.#queue[0]!;
    this.#fresh = true;
    this.#undo();
  }

  receive({ seat, track, timeMs, values }: Sample): void {
    const episode = [this.current, ...this.#queue].find(({ tenure, mode }) => tenure === values[0] && mode !== "rest");
    if (!episode || seat === this.session.seat) return;
    if (decodeTrack(track)?.kind === "body") return episode.samples.push(timeMs, bodyTrack.unpack(values));
    const reports = episode.watches.get(seat) ?? new History(watchTrack.blend);
    reports.push(timeMs, watchTrack.unpack(values));
    episode.watches.set(seat, reports);
  }

  refused(act: number | undefined): void {
    // A report of rest that crossed a change of owner is made again, or the flight would never end.
    const { flight } = this;
    if (flight) flight.reported = false;
    if (act === undefined || !this.#unconfirmed.includes(act)) return;
    // Back to what was shown before, unless that is this client's own hand, from which it has been taken.
    const taken = this.#base.mode === "held" && this.#base.by === this.session.seat && this.#queue.length > 0;
    if (!taken) this.#queue.unshift(this.#base);
    this.#undo();
  }

  /** Starts an episode of this client's own, from exactly where the body is drawn. */
  begin(episode: Episode): void {
    if (episode.tenure === -episode.act && !this.#unconfirmed.includes(episode.act))
      this.#unconfirmed.push(episode.act);
    this.#ease.advance(Infinity);
    this.#switch(episode, this.session.nowMs);
  }

  /** Works out this frame's pose. */
  advance(): void {
    const { session } = this;
    const stepMs = this.#fresh ? Infinity : session.stepMs;
    const direct = stepMs === Infinity || !session.netcode.easeBodies;
    this.#fresh = false;
    if (direct && this.#unconfirmed.length === 0) while (this.#queue.length > 0) this.#next(false);
    const taken = this.#queue.find(({ mode }) => mode !== "rest");
    this.flight?.advance(stepMs, taken?.mode === "held" ? taken : undefined);
    this.#ease.advance(direct ? Infinity : stepMs / 1000);
    this.#raw = this.#poseAt(session.timeOf(this.current.by));
    if (this.#due()) this.#next(true);
    const { flight, current } = this;
    if (flight?.landed || (current.mode === "rest" && current.by !== 0)) this.landed = true;
    const watch = flight?.watch();
    if (watch && session.seat !== 0) session.outbox.write(trackOf(watchTrack, this.state), watch);
    this.draw();
  }

  /** Brings `pose` up to date with a change made after `advance`. */
  draw(): void {
    if (this.simulated) this.#raw = this.simulated;
    this.pose = this.#ease.apply(this.#raw);
  }

  #hear(episode: Episode): void {
    const placed = episode.mode === "rest" && episode.by === 0 && episode.tenure !== this.#latest.tenure;
    const echo = episode.by === this.session.seat && this.#unconfirmed.includes(episode.act);
    this.#latest = episode;
    if (echo) {
      this.#unconfirmed = this.#unconfirmed.filter((act) => act > episode.act);
      this.#queue = [];
      this.#base = episode;
      if (this.current.act === episode.act) this.current.tenure = episode.tenure;
      if (this.current.act === episode.act && this.current.mode === episode.mode)
        this.#base = this.#latest = this.current;
      if (episode.mode !== "rest") return;
    }
    // A flight that a delayed player took was never at rest for them.
    if (episode.mode === "held" && episode.takenS >= 0 && this.#queue.at(-1)?.mode === "rest") this.#queue.pop();
    if (placed) this.#queue = [];
    this.#queue.push(episode);
    if (placed) {
      this.#undo();
      // A placement corrects no mistake of this client's, so there is nothing to hide.
      this.#ease.advance(Infinity);
    }
    // A hidden tab hears episodes and draws none.
    if (this.#queue.length > 16) this.#queue.shift();
  }

  #undo(): void {
    this.#unconfirmed = [];
    this.#next(true);
  }

  #due(): boolean {
    const [next, after] = this.#queue;
    if (!next || this.#unconfirmed.length > 0) return false;
    const { flight } = this;
    if (flight && next.mode === "rest") return flight.ended || (flight.landed && !!after && this.#timely(after));
    return this.#timely(next) && (next.mode !== "held" || (flight?.reached(next) ?? true));
  }

  #timely({ by, atMs }: Episode): boolean {
    const { session } = this;
    if (by === 0 || by === session.seat) return true;
    // The avatar of a player who is away or has left will not get there.
    return session.timeOf(by) >= atMs || !session.players.some(({ seat, away }) => seat === by && !away);
  }

  #next(eased: boolean): void {
    const { session } = this;
    const next = (this.#base = this.#queue.shift()!);
    const remote = next.by !== 0 && next.by !== session.seat;
    const nowMs = session.timeOf(next.by);
    // The two episodes are compared at the instant of the hand-over, so that true motion is not mistaken for a jump.
    // A flight has already made this frame's step.
    const handOverMs =
      remote && !this.flight
        ? Math.min(nowMs, Math.max(next.atMs, session.source(next.by).timeline.previousMs))
        : nowMs;
    const from = this.current.by === next.by && !this.simulated ? this.#poseAt(handOverMs) : this.#raw;
    this.#switch(next, handOverMs);
    if (!eased) return;
    this.#ease.absorb(from, this.#raw);
    if (remote && nowMs > handOverMs) this.flight?.advance(nowMs - handOverMs, undefined);
    this.#raw = this.#poseAt(nowMs);
  }

  #switch(episode: Episode, atMs: number): void {
    this.current = episode;
    this.simulated = undefined;
    if (episode.mode === "held" || (episode.mode === "rest" && episode.by === 0)) this.landed = false;
    this.#raw = this.#poseAt(atMs);
  }

  #poseAt(timeMs: number): Pose {
    const { session, current, flight } = this;
    const { mode, motion, samples, by, hand, atMs } = current;
    if (mode === "rest") return motion;
    if (flight) return flight.path.at(flight.shownS);
    if (mode === "flight" && this.owned) return this.simulated ?? motion;
    if (current.streamed && by !== session.seat) {
      const sample = samples.newest && samples.at(Math.min(timeMs, samples.newest.timeMs));
      if (sample?.landed) this.landed = true;
      if (sample) return sample.pose;
    }
    const grip = session.avatar(by, timeMs)?.[hand];
    if (mode === "flight" || !grip) return this.#raw;
    return compose(grip, this.state.snap ? blendPoses(motion, ORIGIN, smoothstep((timeMs - atMs) / SNAP_MS)) : motion);
  }
}

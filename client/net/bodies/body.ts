import { farthestM, secondOf } from "../../../netcode/authority/hold.ts";
import { History } from "../../../netcode/history.ts";
import { Joint } from "../../../netcode/joint/joint.ts";
import type { Physics } from "../../../netcode/physics.ts";
import type { Solid } from "../../../netcode/strike/solid.ts";
import { blendPoses, type Pose } from "../../../schema/pose.ts";
import { anchored, type BodyState } from "../../../schema/shared.ts";
import { isLocked } from "../../../schema/lock.ts";
import type { Sample } from "../../../schema/stream.ts";
import { decodeTrack } from "../../../schema/track-ids.ts";
import { bodyTrack, watchTrack } from "../../../schema/tracks.ts";
import { add, lerp, sub, type Vec3 } from "../../../schema/vector.ts";
import type { Session } from "../session.ts";
import type { BodyView } from "../view.ts";
import { addLegs, type Episode, episodeOf, intercepts } from "./episode.ts";
import type { Flight } from "./flight.ts";
import { stopAtObstacle } from "./obstacles.ts";
import { Playback } from "./playback.ts";
import { following, reconcile, type ReconcileEvent, type Reconciliation } from "./reconcile.ts";
import type { HeldBy } from "./takers.ts";

const leavesGround = ({ mode, socket }: Episode): boolean => mode !== "rest" || !!socket;

/**
 * One body as this client is shown it. `reconcile` picks the episode and `Playback` draws it. This class feeds them,
 * and starts each of the server's episodes when the avatar of the player who caused it gets there. It sends nothing.
 */
export class SeenBody {
  /** Where it is drawn. */
  pose: Pose;
  /** Where it was drawn in the frame before. */
  before: Pose;
  readonly playback: Playback;
  /** Its shape, if the physics can tell where shapes touch. */
  readonly solid: Solid | undefined;
  /** The state's `bareHands`, which every frame asks of every body. */
  bareHands: boolean;
  /** Whether the room forbids this player to grab or strike it. */
  locked: boolean;
  #episodes: Reconciliation<Episode>;
  /** The next frame goes straight to the present, since it is the first after a join or a reconnect. */
  #catchUp = true;
  /** The flight that the frame before drew, and its flight time then. */
  #flown: { flight: Flight; shownS: number } | undefined;
  /** It lies still, with no correction and no episode to come, so a frame has nothing to work out. */
  #settled = false;
  /** Its view, for as long as it is settled and no patch has come. */
  #view: BodyView | undefined;

  constructor(
    readonly session: Session,
    /** Undefined if there is none, or if it has no shape for this body. */
    readonly physics: Physics | undefined,
    readonly id: string,
    readonly state: BodyState,
    heldBy: HeldBy,
  ) {
    const episode = episodeOf(state);
    this.#episodes = following(episode);
    this.bareHands = state.bareHands;
    this.locked = isLocked(state, session.seat);
    this.solid = physics?.solids?.of(state.kind);
    const sizeM = Math.min(this.solid?.radiusM ?? 0, farthestM(state, 0));
    this.playback = new Playback(session, state, heldBy, sizeM, episode);
    this.pose = this.before = this.playback.pose;
  }

  get current(): Episode {
    return this.#episodes.shown;
  }

  get flight(): Flight | undefined {
    return this.playback.flight;
  }

  get owned(): boolean {
    return this.playback.owned;
  }

  /** Whether it is shown on a joint or in a socket, where no other body can move it. */
  get anchored(): boolean {
    return anchored(this.current);
  }

  /** Whether the server has told of a later epoch than the one that is shown. */
  get behind(): boolean {
    const { phase, queue, shown } = this.#episodes;
    return phase === "following" && queue.some(({ epoch }) => epoch > shown.epoch);
  }

  /** The flight time that is drawn when `share` of this frame has passed, or -1 if it is in no published flight. */
  flightSAt(share: number): number {
    const { flight } = this;
    if (!flight) return -1;
    const fromS = this.#flown?.flight === flight ? this.#flown.shownS : flight.shownS;
    return fromS + (flight.shownS - fromS) * share;
  }

  /** Where it is when `share` of this frame has passed. A flight may bounce between two frames. */
  during(share: number): Pose {
    const straight = blendPoses(this.before, this.pose, share);
    const { flight } = this;
    if (!flight) return straight;
    const at = (part: number): Vec3 => flight.path.positionAt(this.flightSAt(part));
    return { ...straight, position: add(straight.position, sub(at(share), lerp(at(0), at(1), share))) };
  }

  /** Draws it this far from where it is, and eases that away. */
  shift(by: Vec3): void {
    this.playback.shift(by);
    this.draw();
  }

  view(): BodyView {
    if (!this.#settled) return this.#describe();
    // A game may write to its views, so each frame has its own.
    return { ...(this.#view ??= this.#describe()) };
  }

  /** Takes in the server's state after a patch, or after a reconnect if `resumed`. */
  sync(resumed: boolean): void {
    const { state } = this;
    const { epoch, mode, owner } = this.#episodes.latest;
    this.#catchUp ||= resumed;
    this.bareHands = state.bareHands;
    this.locked = isLocked(state, this.session.seat);
    this.#view = undefined;
    if (resumed) this.#apply({ type: "resumed", episode: episodeOf(state) });
    else if (state.tenure !== epoch || state.mode !== mode) this.#apply({ type: "heard", episode: episodeOf(state) });
    else if (state.owner !== owner) this.#apply({ type: "reassigned", owner: state.owner });
    const { flight } = this;
    const before = flight?.motion;
    // A new owner's leg can replace a part that this client computed, and has drawn, while it was cut off.
    if (addLegs(this.#episodes.latest, state) && flight) this.playback.absorb(before!, flight.motion);
  }

  /** Files another seat's sample under the episode whose epoch it names. */
  receive({ seat, track, timeMs, values }: Sample): void {
    const { shown, queue } = this.#episodes;
    const episode = [shown, ...queue].find(({ epoch, mode }) => epoch === values[0] && mode !== "rest");
    if (!episode || seat === this.session.seat) return;
    if (decodeTrack(track)?.kind === "body") return this.playback.receive(episode, timeMs, bodyTrack.unpack(values));
    const reports = episode.watches.get(seat) ?? new History(watchTrack.blend);
    reports.push(timeMs, watchTrack.unpack(values));
    episode.watches.set(seat, reports);
  }

  /** Shows the result of this client's own act at once. */
  predict(episode: Episode): void {
    this.#apply({ type: "acted", episode });
  }

  refused(act: number): void {
    this.#apply({ type: "refused", act });
  }

  /** Room time has gone back, so no time that this client noted may stay in the future. */
  rewind(): void {
    this.#apply({ type: "rewound", nowMs: this.session.nowMs });
    this.flight?.rewind();
  }

  /** Works out this frame's pose. `bodies` are those that may be in its way. */
  advance(bodies: readonly SeenBody[]): void {
    if (this.#settled) return;
    this.#view = undefined;
    const { session, playback } = this;
    const stepMs = this.#catchUp ? Infinity : session.stepMs;
    const eased = stepMs !== Infinity && session.netcode.easeBodies;
    this.#catchUp = false;
    const { flight } = this;
    this.#flown = flight && { flight, shownS: flight.shownS };
    this.before = this.pose;
    while (!eased && this.#upcoming) {
      this.#episodes = reconcile(this.#episodes, { type: "due" }, session.seat).state;
      playback.jumpTo(this.current);
    }
    const next = this.#episodes.queue.find(leavesGround);
    playback.advance(stepMs, next && intercepts(next) ? next : undefined, eased);
    // A flight that is known to have ended in a rest or a catch met nothing on the way there.
    const after = this.#episodes.queue.at(0);
    const unsure = flight === this.flight && (!after || (after.mode === "flight" && !intercepts(after)));
    if (unsure && this.#flown && stopAtObstacle(this, this.#flown.shownS, bodies)) playback.skip(0);
    if (this.#due()) this.#apply({ type: "due" });
    this.draw();
    // A body that has only now been found did not travel here, so it knocks nothing on the way.
    if (stepMs === Infinity) this.before = this.pose;
    const { shown, queue } = this.#episodes;
    this.#settled =
      shown.mode === "rest" && queue.length === 0 && this.pose === shown.motion && this.before === this.pose;
  }

  /** Brings `pose` up to date with the playback. */
  draw(): void {
    this.#settled = false;
    this.playback.refresh();
    this.pose = this.playback.pose;
  }

  #describe(): BodyView {
    const { mode, by, hand, act, epoch, socket, motion } = this.current;
    const { id, state, pose } = this;
    const { kind } = state;
    const view: BodyView =
      mode === "held"
        ? { id, kind, pose, mode, holder: by, hand, claim: epoch < 0 ? act : undefined }
        : { id, kind, pose, mode, holder: 0 };
    if (mode === "held" && secondOf(motion)) view.bothHands = true;
    if (this.locked) view.locked = true;
    return this.anchored ? Object.assign(view, Joint.of(state)?.read(pose) ?? { socket }) : view;
  }

  #apply(event: ReconcileEvent<Episode>): void {
    const { state, transition } = reconcile(this.#episodes, event, this.session.seat);
    this.#episodes = state;
    this.#settled = false;
    if (transition === "jump") {
      this.playback.jumpTo(state.shown);
      // A body that the room has placed did not travel there, so it meets no bat on the way.
      if (event.type === "heard") this.draw();
    } else if (transition === "ease") this.playback.easeTo(state.shown);
    else this.playback.episode = state.shown;
  }

  /** The server's next episode, unless it must wait for this client's own acts to be judged. */
  get #upcoming(): Episode | undefined {
    return this.#episodes.phase === "following" ? this.#episodes.queue[0] : undefined;
  }

  #due(): boolean {
    const next = this.#upcoming;
    if (!next) return false;
    const { flight } = this;
    const after = this.#episodes.queue[1];
    if (flight && next.mode === "rest" && !next.socket)
      return flight.spent || (flight.landed && !!after && this.#actorReached(after));
    return this.#actorReached(next) && (!intercepts(next) || (flight?.reached(next) ?? true));
  }

  /** Whether the avatar of the player who began an episode is drawn at its start, or later. */
  #actorReached({ by, atMs, streamed }: Episode): boolean {
    const { session } = this;
    if (by === 0 || by === session.seat) return true;
    const drawnMs = streamed || this.current.streamed ? session.source(by).timeline.timeMs : session.timeOf(by);
    // The avatar of a player who is away or has left will not get there.
    return drawnMs >= atMs || !session.players.some(({ seat, away }) => seat === by && !away);
  }
}

/** Whether this client simulates the body, and streams it to the others. */
export const streams = (body: SeenBody): boolean =>
  body.owned && body.current.mode === "flight" && body.current.streamed;

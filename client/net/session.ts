import type { Room } from "@colyseus/sdk";
import { listen } from "../../core/colyseus/sdk.ts";
import { Events, Teardown } from "../../core/events.ts";
import { LagroomError } from "../../core/error.ts";
import { AvatarSampler } from "../../netcode/avatar/sampler.ts";
import type { ClockSync } from "../../netcode/clock.ts";
import type { NetworkPath } from "../../netcode/datagrams/health.ts";
import type { LinkEstimate } from "../../netcode/link.ts";
import { playout } from "../../netcode/policies/basic.ts";
import { linksOf, schemeOf } from "../../netcode/policies/links.ts";
import type { Links } from "../../netcode/policies/policy.ts";
import { isNear } from "../../netcode/ranks.ts";
import { avatarSampleTrack } from "../../schema/avatar.ts";
import { MESSAGE, type Refusal } from "../../schema/messages.ts";
import type { NetcodeOptions } from "../../schema/netcode.ts";
import { PROTOCOL } from "../../schema/protocol.ts";
import type { Quat } from "../../schema/pose.ts";
import type { TieredSample } from "../../schema/sample.ts";
import type { PlayerState, SharedState } from "../../schema/shared.ts";
import { roundTime, type Sample } from "../../schema/stream.ts";
import { TIERS } from "../../schema/tiers.ts";
import { isBodyTrack } from "../../schema/track-ids.ts";
import type { Avatar, Hand } from "../../schema/tracks.ts";
import { Line } from "./datagrams/line.ts";
import { Heartbeat } from "./heartbeat.ts";
import { avatarOf, checkFrameTime, completeInput, type GivenInput } from "./input.ts";
import { opening } from "./opening.ts";
import { Outbox } from "./outbox.ts";
import { Platforms } from "./platforms.ts";
import { asRider } from "./rider.ts";
import { Source } from "./sources.ts";
import type { AvatarView, Input } from "./view.ts";

export interface SessionEvents {
  refused(refusal: Refusal): void;
  /** A patch has been applied. */
  patch(): void;
  /** A sample of one of a body's tracks. */
  bodySample(sample: Sample): void;
  /** The connection is back and the state is current. What was sent while it was down is lost. */
  resumed(): void;
  /** The server has stopped answering. After 10 s without any message the session reconnects. */
  silent(): void;
  /** It answers again. */
  heard(): void;
  /** Room time has gone back by this much, since it had run far ahead of the server's. Later times are void. */
  rewound(byMs: number): void;
  /** `dispose` has been called. What is built on the session disposes of itself. */
  disposed(): void;
}

/** A longer gap between frames is a hidden tab or a sleep, after which the view goes straight to the present. */
const GAP_MS = 500;
/** Room time stands still until the server's has caught up with it, unless it is further ahead than this. */
const LONGEST_STANDSTILL_MS = 1500;

/** A client's end of `MotionPlugin`: room time, who is there, and the streams of samples both ways. */
export class Session {
  readonly events = new Events<SessionEvents>("Session", [
    "refused",
    "patch",
    "bodySample",
    "resumed",
    "silent",
    "heard",
    "rewound",
    "disposed",
  ]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.events.on;
  readonly clock: ClockSync;
  /** What this client has measured of its link to the server. */
  readonly link: LinkEstimate;
  readonly outbox: Outbox;
  /** The platforms that the room moves: see docs/authority.md#platforms. */
  readonly platforms = new Platforms((localMs) => this.#startFrame(localMs));
  /** Room time of the current frame. */
  nowMs = 0;
  /** The time since the frame before, or `Infinity` after a gap. */
  stepMs = Infinity;
  /** How long the scheme holds one's own input. Games that support such schemes apply it. */
  holdMs = 0;
  /** In seat order. */
  players: PlayerState[] = [];
  /** One's own seat, from 1. 0 is a spectator. */
  seat = 0;
  /** The input of the current frame, with both hands. */
  input: Input | undefined;
  readonly #heartbeat: Heartbeat;
  readonly #teardown = new Teardown();
  #disposed = false;
  readonly #own = new AvatarSampler();
  readonly #sources = new Map<number, Source>();
  readonly #occupants = new Map<number, string>();
  /** The samples that came before the clock was set. */
  readonly #early: TieredSample[] = [];
  #links: Links | undefined;
  #resuming = false;
  /** Time has been brought to a frame for which `begin` has yet to be called. */
  #started = false;
  #turn = 0;
  /** Counts the ticks that fall half-way between turns, and whether the buttons have changed since the last. */
  #halfway = 0;
  #pressed = false;
  /** The local time of the current frame. */
  #localMs = Infinity;

  private constructor(
    readonly room: Room,
    onSynced: (session: Session) => void,
  ) {
    this.outbox = new Outbox(room);
    this.outbox.alone = () => this.#alone;
    this.#heartbeat = new Heartbeat(room, {
      synced: () => {
        if (this.#understood) this.#patch();
        this.#deliver(this.#early.splice(0));
        onSynced(this);
      },
      silenceChanged: (silent) => this.events.emit(silent ? "silent" : "heard"),
    });
    this.clock = this.#heartbeat.clock;
    this.link = this.#heartbeat.link;
    this.#teardown.add(
      () => this.#heartbeat.dispose(),
      room.onMessage<Refusal>(MESSAGE.refused, (refusal) => this.events.emit("refused", refusal)),
      room.onMessage<Uint8Array>(MESSAGE.samples, (frame) => this.#understood && this.#receive(frame)),
      () => this.outbox.close(),
      listen(room.onReconnect, () => {
        this.outbox.stream.restart();
        this.#resuming = true;
      }),
      listen(room.onStateChange, () => this.#understood && this.#patch()),
    );
  }

  /** Resolves when the state has come and the clock is set. Rejects if the server has another protocol. */
  static open(room: Room): Promise<Session> {
    return opening(room, (synced) => new Session(room, (session) => synced(session, session.#understood)));
  }

  /** Whether the server has stopped answering, be it the server's fault or the link's. */
  get silent(): boolean {
    return this.#heartbeat.silent;
  }

  /** The way that motion travels now: see docs/motion.md#datagrams. */
  get path(): NetworkPath {
    return Line.pathOf(this.room);
  }

  get shared(): SharedState {
    return (this.room.state as { shared: SharedState }).shared;
  }

  /** The netcode options that the room has set. */
  get netcode(): Readonly<NetcodeOptions> {
    return this.shared.netcode;
  }

  /** Stops every timer and listener of the session, and of what is built on it. The client stays in the room. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.events.emit("disposed");
    this.events.clear();
    this.#teardown.run();
  }

  /** Seat 0 is the server. */
  source(seat: number): Source {
    let source = this.#sources.get(seat);
    if (!source) this.#sources.set(seat, (source = new Source(this.platforms)));
    return source;
  }

  /** The moment for which this frame draws a seat's avatar. For one's own seat it is the present. */
  timeOf(seat: number): number {
    return seat === this.seat && seat !== 0 ? this.nowMs : this.source(seat).timeMs;
  }

  avatar(seat: number, atMs = this.timeOf(seat)): Avatar | undefined {
    return seat === this.seat ? this.#own.avatar : this.source(seat).avatar(atMs);
  }

  /** If one's own hand has jumped in this frame, as in a teleport or a snap turn: the turn that the player was given. */
  jumpOf(hand: Hand): Quat | undefined {
    return this.#own.jumps[hand];
  }

  /** A still player sends fewer samples. Call this in each frame in which the server needs them all. */
  stayAwake(): void {
    this.#own.wake();
  }

  avatars(): AvatarView[] {
    const views: AvatarView[] = [];
    for (const { seat } of this.players) {
      const avatar = this.avatar(seat);
      if (avatar)
        views.push({ seat, head: avatar.head, left: avatar.left, right: avatar.right, buttons: avatar.buttons });
    }
    return views;
  }

  /** Starts a frame. `localMs` is on the clock of `performance.now()`; a spectator gives no input. */
  begin(localMs: number, given?: GivenInput): void {
    if (this.#disposed) throw new LagroomError("This session has been disposed of. Open another with Session.open.");
    const input = (this.input = given ? completeInput(given, this.input) : undefined);
    this.#startFrame(localMs);
    this.#started = false;
    this.platforms.begin(input?.head);
    const { nowMs } = this;
    const { policy } = schemeOf(this.shared);
    // A player's links change only with the state. A spectator's own is measured here.
    if (!this.#links || this.seat === 0) this.#links = linksOf(this.shared, this.seat, this.link.rttMs);
    const links = this.#links;
    this.holdMs = policy({ transitMs: 0, safeMs: 0 }, links).holdMs;
    const predicts = this.netcode.predictAvatars && policy === playout;
    for (const source of this.#sources.values()) {
      source.advance(nowMs, this.stepMs, policy(source.timeline.measure(), links), predicts);
    }
    if (!input || this.seat === 0) return;
    const avatar = avatarOf(input);
    if (avatar.buttons !== (this.#own.avatar?.buttons ?? avatar.buttons)) {
      this.outbox.hurryNearby();
      this.#pressed = true;
    }
    const { ridden } = this.platforms;
    const sample = this.#own.next(nowMs, avatar, input.jumped === true, predicts, ridden);
    this.outbox.write(avatarSampleTrack, ridden ? asRider(sample, ridden, nowMs) : sample);
  }

  /** Ends a frame, and sends it if it is the last that can reach the server before its next turn. */
  end(): void {
    const sampleMs = (1000 * this.shared.ticksPerSample) / this.shared.tickHz;
    // If the next frame would reach the server in a later turn, this frame is the newest that the present one can have.
    const nextArrivalMs =
      this.nowMs + Math.min(this.stepMs, sampleMs * this.shared.samplesPerFrame) + this.link.rttMs / 2;
    const turns = (nextArrivalMs + 2) / sampleMs;
    const turn = Math.floor(turns);
    this.#followPress(Math.round(turns));
    const frameOf = (turn: number): number => Math.floor(turn / this.shared.samplesPerFrame);
    // The server judges a contest by how steadily samples come.
    if (this.outbox.busy || this.shared.contests.size > 0) this.stayAwake();
    const sampled = turn !== this.#turn && this.#own.takeTurn(turn, sampleMs);
    const due = frameOf(turn) !== frameOf(this.#turn);
    this.outbox.flush(this.nowMs, sampled, due);
    this.#turn = turn;
  }

  /** False in a room that lacks the plugins or has another protocol. `open` reports both. */
  get #understood(): boolean {
    return (this.shared as SharedState | undefined)?.protocol === PROTOCOL;
  }

  get #alone(): boolean {
    const { input } = this;
    if (!input) return false;
    const places = [input.head, input.left.pose, input.right.pose].map(({ position }) => position);
    return this.avatars().every(
      ({ seat, head }) => seat === this.seat || !places.some((it) => isNear(head.position, it)),
    );
  }

  /** A hand that has thrown or caught changes speed sharply, so the next tick between two turns gets a sample too. */
  #followPress(halfway: number): void {
    if (halfway === this.#halfway) return;
    if (this.#pressed && this.shared.ticksPerSample > 1 && !this.shared.busy) this.outbox.hurry();
    this.#halfway = halfway;
    this.#pressed = false;
  }

  #startFrame(localMs: number): void {
    // Reading the clock is dear, and a time that follows closely on the last frame's is as sound as that was.
    if (!(Math.abs(localMs - this.#localMs) < GAP_MS)) checkFrameTime(localMs);
    if (this.#started) return;
    this.#started = true;
    this.#advance(localMs);
    for (const platform of this.platforms.all) platform.advance(this.nowMs, this.stepMs);
  }

  #advance(localMs: number): void {
    const clockMs = roundTime(this.clock.roomMs(localMs));
    const aheadMs = this.nowMs - clockMs;
    const rewound = aheadMs > LONGEST_STANDSTILL_MS;
    const nowMs = rewound ? clockMs : Math.max(this.nowMs, clockMs);
    this.stepMs = rewound || nowMs - this.nowMs > GAP_MS || this.nowMs === 0 ? Infinity : nowMs - this.nowMs;
    this.nowMs = nowMs;
    // The gap may have been a step of the local clock, which only a round trip can show.
    if (localMs - this.#localMs > GAP_MS) this.#heartbeat.ping();
    this.#localMs = localMs;
    if (rewound) this.events.emit("rewound", aheadMs);
  }

  #patch(): void {
    const { players, netcode } = this.shared;
    this.#links = undefined;
    this.outbox.reliable = netcode.reliableFrames;
    this.outbox.patient = this.shared.busy;
    this.platforms.sync(this.shared, this.nowMs);
    this.players = [...players.values()].sort((a, b) => a.seat - b.seat);
    this.seat = players.get(this.room.sessionId)?.seat ?? 0;
    // A newcomer's samples may come before the patch, so a seat is cleared as its occupant leaves.
    for (const [seat, sessionId] of this.#occupants) {
      if (players.get(sessionId)?.seat === seat) continue;
      this.#sources.delete(seat);
      this.#occupants.delete(seat);
    }
    players.forEach(({ seat }, sessionId) => this.#occupants.set(seat, sessionId));
    this.events.emit(this.#resuming ? "resumed" : "patch");
    this.#resuming = false;
  }

  #receive(frame: Uint8Array): void {
    const samples = this.outbox.receive(frame);
    if (this.clock.synced) this.#deliver(samples);
    else this.#early.push(...samples);
  }

  #deliver(samples: TieredSample[]): void {
    const nowMs = this.clock.roomMs(performance.now());
    for (const sample of samples) {
      if (isBodyTrack(sample.track)) this.events.emit("bodySample", sample);
      else this.source(sample.seat).receive(sample, nowMs, TIERS[sample.tier]!.periodMs);
    }
  }
}

import type { Room } from "@colyseus/sdk";
import { createNanoEvents } from "nanoevents";
import { LagroomError } from "../../core/error.ts";
import { type Cancel, scheduler } from "../../core/scheduler.ts";
import { ClockSync } from "../../netcode/clock.ts";
import { policies } from "../../netcode/policies/index.ts";
import { linksOf, schemeOf } from "../../netcode/policies/links.ts";
import type { SyncPolicy } from "../../netcode/policies/policy.ts";
import { MalformedError } from "../../schema/bits.ts";
import { packTimes, type Ping, timeAt } from "../../schema/clock.ts";
import { MESSAGE, type Refusal } from "../../schema/messages.ts";
import { type Netcode, NETCODES, type PlayerState, type SharedState } from "../../schema/shared.ts";
import { roundTime, type Sample, StreamReader } from "../../schema/stream.ts";
import {
  type Avatar,
  avatarTrack,
  FIRST_BODY_TRACK,
  gripBit,
  HANDS,
  LEFT_HANDED_BIT,
  triggerBit,
} from "../../schema/tracks.ts";
import { Outbox } from "./outbox.ts";
import { Source } from "./sources.ts";
import type { AvatarView, Input } from "./view.ts";

export interface SessionEvents {
  refused(refusal: Refusal): void;
  /** A patch has been applied. Its samples follow. */
  patch(): void;
  /** A sample of one of a body's tracks. */
  bodySample(sample: Sample): void;
  /** The connection is back and the state is current. What was sent while it was down is lost. */
  resumed(): void;
}

const PING_MS = 1000;
const FIRST_PINGS_MS = [0, 100, 200, 400];
const SYNC_LIMIT_MS = 20_000;
/** A longer gap between frames is a hidden tab or a sleep, after which the view goes straight to the present. */
const GAP_MS = 500;

/** A client's end of `MotionPlugin`: room time, who is there, and the streams of samples both ways. */
export class Session {
  readonly events = createNanoEvents<SessionEvents>();
  readonly clock = new ClockSync();
  readonly outbox: Outbox;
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
  #own: Avatar | undefined;
  readonly #sources = new Map<number, Source>();
  readonly #occupants = new Map<number, string>();
  readonly #reader = new StreamReader(7);
  #frame = "";
  #resuming = false;
  #pong: { roomMs: number; localMs: number } | undefined;
  #turn = 0;

  private constructor(readonly room: Room) {
    this.outbox = new Outbox(room);
  }

  /** Resolves when the state has come and the clock is set. */
  static open(room: Room): Promise<Session> {
    const session = new Session(room);
    return new Promise((resolve, reject) => {
      const cancel = scheduler.at(performance.now() + SYNC_LIMIT_MS, () => {
        reject(new LagroomError(`Room "${room.name}" does not answer. Does it have one of Lagroom's plugins?`));
        void room.leave();
      });
      room.onLeave((code, reason) => {
        cancel();
        reject(new LagroomError(`The room closed the connection (${reason || code}).`));
      });
      session.#listen(() => {
        cancel();
        resolve(session);
      });
    });
  }

  get shared(): SharedState {
    return (this.room.state as { shared: SharedState }).shared;
  }

  get netcode(): Netcode {
    return NETCODES[this.shared.netcode]!;
  }

  /** Seat 0 is the server. */
  source(seat: number): Source {
    let source = this.#sources.get(seat);
    if (!source) this.#sources.set(seat, (source = new Source()));
    return source;
  }

  /** The moment of a seat's motion that this frame draws. For one's own seat it is the present. */
  timeOf(seat: number): number {
    return seat === this.seat && seat !== 0 ? this.nowMs : this.source(seat).timeline.timeMs;
  }

  avatar(seat: number, atMs = this.timeOf(seat)): Avatar | undefined {
    return seat === this.seat ? this.#own : this.source(seat).history(avatarTrack).at(atMs);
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
  begin(localMs: number, input?: Input): void {
    const nowMs = Math.max(this.nowMs, roundTime(this.clock.roomMs(localMs)));
    this.stepMs = nowMs - this.nowMs > GAP_MS || this.nowMs === 0 ? Infinity : nowMs - this.nowMs;
    this.nowMs = nowMs;
    const policy: SyncPolicy = policies[schemeOf(this.shared)];
    const links = linksOf(this.shared, this.seat, this.clock.rttMs);
    this.holdMs = policy({ transitMs: 0, safeMs: 0 }, links).holdMs;
    for (const { timeline } of this.#sources.values()) {
      timeline.advance(nowMs, this.stepMs, policy(timeline.measure(), links));
    }
    if (!input || this.seat === 0) return;
    let buttons = input.dominant === "left" ? LEFT_HANDED_BIT : 0;
    for (const hand of HANDS) {
      const { grip, trigger, lost } = input[hand];
      if (!lost) buttons |= (grip ? gripBit(hand) : 0) | (trigger ? triggerBit(hand) : 0);
    }
    this.#own = { head: input.head, left: input.left.pose, right: input.right.pose, buttons };
    this.outbox.write(avatarTrack, this.#own);
  }

  /** Ends a frame, and sends it if it is the last that can reach the server before its next tick. */
  end(): void {
    const tickMs = 1000 / this.shared.tickHz;
    const nextArrivalMs =
      this.nowMs + Math.min(this.stepMs, tickMs * this.shared.samplesPerFrame) + this.clock.steadyRttMs / 2;
    const turn = Math.floor((nextArrivalMs + 2) / tickMs);
    const frameOf = (tick: number): number => Math.floor(tick / this.shared.samplesPerFrame);
    this.outbox.flush(this.nowMs, turn !== this.#turn, frameOf(turn) !== frameOf(this.#turn));
    this.#turn = turn;
  }

  #listen(onSynced: () => void): void {
    const { room } = this;
    const ping = (): void => {
      const nowMs = performance.now();
      const message: Ping = this.#pong ? [nowMs, this.#pong.roomMs, nowMs - this.#pong.localMs] : [nowMs];
      if (room.connection.isOpen) room.sendBytes(MESSAGE.clock, packTimes(message));
    };
    const timers: Cancel[] = FIRST_PINGS_MS.map((delayMs) => scheduler.at(performance.now() + delayMs, ping));
    timers.push(scheduler.every(PING_MS, ping));
    room.onLeave(() => timers.forEach((cancel) => cancel()));
    room.onMessage<Uint8Array>(MESSAGE.clock, (pong) => {
      const [sentMs, roomMs] = [timeAt(pong, 0), timeAt(pong, 1)];
      const first = !this.clock.synced;
      this.#pong = { roomMs, localMs: performance.now() };
      this.clock.sample(sentMs, roomMs, this.#pong.localMs);
      if (!first) return;
      // The server cannot time the link until a ping echoes a pong.
      ping();
      this.#patch();
      onSynced();
    });
    room.onMessage<Refusal>(MESSAGE.refused, (refusal) => {
      if (refusal.reason === "malformed") this.outbox.restart();
      this.events.emit("refused", refusal);
    });
    room.onReconnect(() => {
      this.outbox.restart();
      this.#resuming = true;
    });
    room.onStateChange(() => this.#patch());
    // A drop in the first seconds deserves a reconnect as much as any other.
    room.reconnection.minUptime = 0;
  }

  #patch(): void {
    const { players, samples } = this.shared;
    this.players = [...players.values()].sort((a, b) => a.seat - b.seat);
    this.seat = players.get(this.room.sessionId)?.seat ?? 0;
    players.forEach(({ seat }, sessionId) => {
      if (this.#occupants.get(seat) !== sessionId) this.#sources.delete(seat);
      this.#occupants.set(seat, sessionId);
    });
    this.events.emit(this.#resuming ? "resumed" : "patch");
    this.#resuming = false;
    if (samples === this.#frame) return;
    this.#frame = samples;
    const nowMs = this.clock.synced ? this.clock.roomMs(performance.now()) : undefined;
    for (const sample of this.#decode(samples)) {
      if (sample.track >= FIRST_BODY_TRACK) this.events.emit("bodySample", sample);
      else if (sample.seat !== this.seat || this.seat === 0) this.source(sample.seat).receive(sample, nowMs);
    }
  }

  #decode(frame: string): Sample[] {
    const units = new Uint8Array(Math.max(0, frame.length - 1));
    for (let i = 0; i < units.length; i++) units[i] = frame.charCodeAt(i + 1);
    try {
      return this.#reader.read(units);
    } catch (error) {
      // A session that was opened late has missed the keys. Its first ping brings new ones.
      if (error instanceof MalformedError) return [];
      throw error;
    }
  }
}

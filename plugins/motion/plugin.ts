import { type Client, type Room } from "@colyseus/core";
import { Events } from "../../core/events.ts";
import type { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import type { Involvement } from "../../netcode/ranks.ts";
import { schemeOf } from "../../netcode/policies/links.ts";
import { SCHEMES } from "../../netcode/policies/index.ts";
import { mayWait } from "../../schema/acts.ts";
import { holdTrack } from "../../schema/carry.ts";
import { type Act, MESSAGE } from "../../schema/messages.ts";
import type { NetcodeOptions } from "../../schema/netcode.ts";
import { PROTOCOL } from "../../schema/protocol.ts";
import { type BodyState, SharedState } from "../../schema/shared.ts";
import type { Sample } from "../../schema/stream.ts";
import type { Track } from "../../schema/track.ts";
import { isBodyTrack } from "../../schema/track-ids.ts";
import { avatarTrack } from "../../schema/tracks.ts";
import type { Bounds } from "../../schema/vector.ts";
import { checkedHandler } from "../guard/messages.ts";
import { GuardPlugin } from "../guard/plugin.ts";
import { Fanout } from "./fanout.ts";
import { involvements } from "./involved.ts";
import { Inbox, type Read } from "./inbox.ts";
import { Intake } from "./intake.ts";
import { type MotionOptions, motionSchema, samplesPerFrame } from "./options.ts";
import { parseNetcode } from "./netcode.ts";
import { answerPing, opensSession } from "./pings.ts";
import { Patches } from "./patches.ts";
import type { Player } from "./player.ts";
import { refuse } from "../guard/refusals.ts";
import { checkProtocol } from "./protocol.ts";
import { Reader } from "./reader.ts";
import { Resumption } from "./restart.ts";
import { Seats } from "./seats.ts";
import { Ticker } from "./ticker.ts";

export { type MotionOptions, samplesPerFrame };

export interface MotionEvents {
  /** At `tickHz`, just before any frame is sent. After 3 s with no sample or message: about four times a second. */
  tick(nowMs: number): void;
  /** The server did not run for this long, and messages from that time are still unread. Move deadlines on by it. */
  stall(stalledMs: number): void;
  /** A sample of the avatar's or a game's track, which has been checked and will be relayed. */
  sample(player: Player, sample: Sample): void;
  /** A checked sample of one of a body's tracks. */
  bodySample(player: Player, sample: Sample): void;
  /** A sample of the server's own. */
  published(track: number, value: unknown, timeMs: number): void;
}

const TICK_HZ = 30;
const mounted = new WeakMap<Room, MotionPlugin>();

/** Seats, room time, and each player's stream of poses. The plugins that need it add it to a room by themselves. */
export class MotionPlugin extends LagroomPlugin {
  override readonly pluginName = "motion";
  readonly events = new Events<MotionEvents>("MotionPlugin", ["tick", "stall", "sample", "bodySample", "published"]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.events.on;
  readonly bounds: Bounds;
  /** @internal */
  readonly intake: Intake;
  /** Whether a patch goes before each turn of frames, if the state has changed. Otherwise the room's `patchRate` decides. */
  patchesWithFrames = false;
  /** Whether frames may be lost on the way, whatever the netcode counts on. @internal */
  losesFrames = false;
  /** Judges an act. `AuthorityPlugin` sets it. @internal */
  onAct = (client: Client, { body, act }: Act): void =>
    refuse(client, { reason: "unknown-body", message: "This room has no bodies.", body, act });
  /** The bodies that may be held or in flight. `AuthorityPlugin` sets it. @internal */
  movingBodies = (): BodyState[] => [];
  readonly #options: z.output<typeof motionSchema>;
  readonly #seats: Seats;
  readonly #inbox = new Inbox();
  readonly #fanout: Fanout;
  readonly #reader: Reader;
  readonly #ticker: Ticker;
  readonly #patches = new Patches((owed) => {
    if (owed) this.#setRate();
    this.room.broadcastPatch();
  });
  #resumption!: Resumption;
  #samplesPerFrame = 1;
  #ticksPerSample = 1;
  readonly #chores: ((nowMs: number) => boolean)[] = [];

  constructor(options: MotionOptions = {}) {
    super();
    this.#options = parse("MotionPlugin options", motionSchema, options);
    const { tickHz = TICK_HZ } = this.#options;
    this.#fanout = new Fanout(
      () => involvements(this.movingBodies(), this.shared, (seat) => this.player(seat)),
      tickHz,
    );
    this.#ticker = new Ticker(1000 / tickHz, this.guarded(this.#tick), this.guarded(this.#onStall));
    this.#seats = new Seats(this.#options);
    this.bounds = this.#options.bounds;
    this.intake = new Intake([avatarTrack, holdTrack, ...this.#options.tracks], this.bounds);
    this.#reader = new Reader(this.intake, this.#fanout, this.#patches, {
      stir: () => this.#ticker.stir(),
      alert: () => this.#alert(),
      sample: (player, sample) => this.events.emit(isBodyTrack(sample.track) ? "bodySample" : "sample", player, sample),
      act: (client, act) => this.onAct(client, act),
    });
  }

  /** The room's own, which is added if the room lists none. */
  static of(room: Room): MotionPlugin {
    const listed = Object.values<unknown>(room.plugins ?? {}).find((plugin) => plugin instanceof MotionPlugin);
    const motion = mounted.get(room) ?? listed ?? new MotionPlugin();
    motion.attachTo(room);
    return motion;
  }

  /** Room time: milliseconds since the last tick before the room was created. Every sample and act is dated in it. */
  get nowMs(): number {
    return this.#ticker.nowMs;
  }

  /** Rises whenever the next patch is one that no later sample may overtake. @internal */
  get news(): number {
    return this.#patches.news;
  }

  get shared(): SharedState {
    const { shared } = (this.room.state ?? {}) as { shared?: unknown };
    if (shared instanceof SharedState) return shared;
    throw new LagroomError(`The state of room "${this.room.roomName}" needs the field \`shared: t.ref(SharedState)\`.`);
  }

  /** In seat order. */
  get players(): Player[] {
    return this.#seats.players;
  }

  player(seat: number): Player | undefined {
    return this.#seats.player(seat);
  }

  /** Undefined for a spectator. */
  playerOf(client: Client): Player | undefined {
    return this.#seats.playerOf(client);
  }

  /** Makes a player a spectator, and frees the seat. */
  unseat(client: Client): void {
    const player = this.playerOf(client);
    if (!player) return;
    this.#seats.free(this.shared, client);
    this.#fanout.vacate(player.seat);
  }

  /** Streams a sample of the server's own. Clients find it in `session.source(0)`. */
  publish<T>(track: Track<T>, value: T, timeMs = this.nowMs): void {
    this.#fanout.add({ seat: 0, track: track.id, timeMs, values: track.pack(value) }, this.nowMs);
    this.#ticker.stir();
    this.events.emit("published", track.id, value, timeMs);
  }

  /** Sets the netcode on the server and on every client. An option that is left out returns to its default. */
  setNetcode(options: Partial<NetcodeOptions>): void {
    Object.assign(this.shared.netcode, parseNetcode(options), this.losesFrames && { reliableFrames: false });
    this.patchSoon();
  }

  setSamplesPerFrame(count: number): void {
    this.#samplesPerFrame = this.shared.samplesPerFrame = parse("samplesPerFrame", samplesPerFrame, count);
    this.#setRate();
  }

  /** Has the next tick, at the latest, send a patch, whatever the room's `patchRate`. No later sample overtakes it. */
  patchSoon(): void {
    this.#patches.owe();
    if (this.#patches.full && this.room.clients.length > 0) this.#patches.send();
    this.#alert();
  }

  /** Sends a patch now, and then the samples so far. */
  flush(): void {
    this.announce();
  }

  /** As `flush`, but in a busy room those whom `about` does not concern get both with their next frame. @internal */
  announce(about?: Involvement): void {
    this.#ticker.stir();
    this.#patches.note();
    this.#fanout.together(() => {
      this.#patches.send();
      this.#fanout.hurry(this.nowMs, about);
    });
  }

  /** Call it before standing in for a client's `raw`, so that a busy room's batch comes to lie on top. @internal */
  endBatch(client: Client): void {
    this.#fanout.receiverOf(client)?.endBatch();
  }

  /**
   * Runs a task at each tick, or only at those that take samples if nothing else needs the others. The task returns
   * whether it needs the very next tick, which it also gets after any message.
   * @internal
   */
  chore(task: (nowMs: number) => boolean): void {
    this.#chores.push(task);
  }

  /** Handles a message once it fits `schema`. A bad payload, or a `LagroomError` from `handle`, goes back as a refusal. */
  onMessage<T>(type: string | number, schema: z.ZodType<T>, handle: (client: Client, payload: T) => void): void {
    const handler = checkedHandler(type, schema, (client, payload) => {
      this.#alert();
      handle(client, payload);
    });
    this.room.onMessage(type, this.guarded(handler));
  }

  protected override attached(): void {
    mounted.set(this.room, this);
    new GuardPlugin().attachTo(this.room);
    this.#resumption = new Resumption(this.room, this, (nowMs) => this.#ticker.setTime(nowMs));
    const reader = this.#reader;
    this.#receive(MESSAGE.samples, reader.samples.bind(reader), () => true);
    this.#receive(MESSAGE.acts, reader.acts.bind(reader), mayWait);
    this.room.onMessageBytes(MESSAGE.clock, this.guarded(this.#onPing));
  }

  protected override joined(client: Client, options: unknown): void {
    const { shared } = this;
    shared.protocol = PROTOCOL;
    shared.tickHz = this.#options.tickHz ?? TICK_HZ;
    this.setSamplesPerFrame(this.#options.samplesPerFrame ?? this.#samplesPerFrame);
    const former = this.#resumption.former.get(client.sessionId);
    this.#seats.take(shared, client, options, former);
    this.#fanout.connect(client, this.playerOf(client));
    this.#ticker.start();
  }

  protected override dropped(client: Client): void {
    this.#inbox.drain();
    this.#seats.drop(client);
    this.#fanout.pause(client);
  }

  protected override reconnected(client: Client): void {
    this.#seats.reconnect(client);
    this.#fanout.connect(client, this.playerOf(client));
    this.#ticker.stir();
  }

  protected override left(client: Client): void {
    this.unseat(client);
    this.#fanout.disconnect(client);
  }

  protected override disposed(): void {
    this.#ticker.stop();
  }

  /** Handles a type of message. In a busy room, those that `waits` picks are read at the next tick. */
  #receive(type: number, handle: Read, waits: (bytes: Uint8Array) => boolean): void {
    const read = this.guarded(handle);
    const receive = (client: Client, bytes: Uint8Array): void => {
      const { nowMs } = this;
      if (this.#fanout.busy && waits(bytes)) return this.#inbox.hold(read, client, bytes, nowMs);
      this.#inbox.drain();
      read(client, bytes, nowMs);
    };
    this.room.onMessageBytes(type, this.guarded(receive));
  }

  /** Has the very next tick run, even if it takes no samples. A busy room would keep its news for the turn anyway. */
  #alert(): void {
    this.#ticker.stir();
    if (!this.#fanout.busy) this.#ticker.setStride(1);
  }

  /** Halves the rate, unless the room chose its own, or streams something that clients cannot predict. */
  #setRate(): void {
    const { shared } = this;
    const { tickHz, tracks } = this.#options;
    const chosen = tickHz !== undefined || this.#samplesPerFrame > 1;
    const predicted = shared.netcode.predictAvatars && schemeOf(shared) === SCHEMES.playout;
    const halved = !chosen && predicted && tracks.length === 0 && shared.carried.size === 0;
    this.#ticksPerSample = shared.ticksPerSample = halved ? 2 : 1;
    this.#reader.halved = halved;
    this.#fanout.reliable = shared.netcode.reliableFrames;
  }

  readonly #onPing = (client: Client, ping: Uint8Array): void => {
    if (!checkProtocol(this.room, client, ping)) return;
    const { nowMs } = this;
    // The poses go before the pong, so that a session has them as it opens.
    if (opensSession(ping)) this.#fanout.welcome(client, nowMs);
    answerPing(client, this.playerOf(client), ping, nowMs);
  };

  readonly #onStall = (stalledMs: number, nowMs: number): void => {
    for (const { link } of this.players) link.excuse(stalledMs, nowMs);
    this.events.emit("stall", stalledMs);
  };

  readonly #tick = (tick: number): void => {
    this.#inbox.drain();
    const { nowMs } = this;
    this.#seats.markAway(nowMs);
    this.#reader.startTick();
    let needsNext = this.events.heard("tick");
    for (const chore of this.#chores) needsNext = chore(nowMs) || needsNext;
    this.events.emit("tick", nowMs);
    const ticksPerTurn = this.#ticksPerSample * this.#samplesPerFrame;
    const isTurn = tick % ticksPerTurn === 0;
    if (this.#patches.owed || ((isTurn || this.#ticker.idle) && this.patchesWithFrames)) this.#patches.send();
    // They are sent too if the room has gone to the full rate, at which every tick is a turn.
    if (!isTurn || this.#ticksPerSample === 1) this.#reader.sendFollowing(nowMs);
    // A tick that takes no samples is left out, unless something waits for it.
    this.#ticker.setStride(needsNext || this.#reader.following ? 1 : this.#ticksPerSample);
    if (!isTurn) return;
    const wasBusy = this.#fanout.busy;
    this.#fanout.turn(nowMs, ticksPerTurn * this.#ticker.tickMs, this.#patches.changes);
    if (wasBusy === this.#fanout.busy) return;
    this.shared.busy = !wasBusy;
    this.patchSoon();
  };
}

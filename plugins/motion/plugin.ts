import { type Client, type Room } from "@colyseus/core";
import { Events } from "../../core/events.ts";
import type { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import { holdTrack } from "../../schema/carry.ts";
import { MESSAGE } from "../../schema/messages.ts";
import type { NetcodeOptions } from "../../schema/netcode.ts";
import { PROTOCOL } from "../../schema/protocol.ts";
import { SharedState } from "../../schema/shared.ts";
import type { Sample } from "../../schema/stream.ts";
import type { Track } from "../../schema/track.ts";
import { isBodyTrack } from "../../schema/track-ids.ts";
import { avatarTrack } from "../../schema/tracks.ts";
import type { Bounds } from "../../schema/vector.ts";
import { checkedHandler } from "../guard/messages.ts";
import { GuardPlugin } from "../guard/plugin.ts";
import { Intake } from "./intake.ts";
import { type MotionOptions, motionSchema, samplesPerFrame } from "./options.ts";
import { parseNetcode } from "./netcode.ts";
import { answerPing } from "./pings.ts";
import type { Player } from "./player.ts";
import { refuse } from "../guard/refusals.ts";
import { checkProtocol } from "./protocol.ts";
import { Relay } from "./relay.ts";
import { Resumption } from "./restart.ts";
import { Seats } from "./seats.ts";
import { Ticker } from "./ticker.ts";

export { type MotionOptions, samplesPerFrame };

export interface MotionEvents {
  /** At `tickHz`, just before the patch. After 3 s with no sample, message or patch: about four times a second. */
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

const mounted = new WeakMap<Room, MotionPlugin>();

/** Seats, room time, and each player's stream of poses. The plugins that need it add it to a room by themselves. */
export class MotionPlugin extends LagroomPlugin {
  override readonly pluginName = "motion";
  readonly events = new Events<MotionEvents>("MotionPlugin", ["tick", "stall", "sample", "bodySample", "published"]);
  /** Adds a listener, and returns the function that removes it. */
  readonly on = this.events.on;
  readonly bounds: Bounds;
  readonly intake: Intake;
  readonly #options: z.output<typeof motionSchema>;
  readonly #seats: Seats;
  readonly #relay = new Relay(this);
  readonly #ticker: Ticker;
  /** The state is too slow to read at every tick, so `shared` is kept here. */
  #shared: SharedState | undefined;
  #resumption!: Resumption;
  #samplesPerFrame = 1;
  #dirty = false;

  constructor(options: MotionOptions = {}) {
    super();
    this.#options = parse("MotionPlugin options", motionSchema, options);
    this.#ticker = new Ticker(1000 / this.#options.tickHz, this.guarded(this.#tick), this.guarded(this.#onStall));
    this.#seats = new Seats(this.#options);
    this.bounds = this.#options.bounds;
    this.intake = new Intake([avatarTrack, holdTrack, ...this.#options.tracks], this.bounds);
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
    if (!this.playerOf(client)) return;
    this.#seats.free(this.shared, client);
    this.#relay.rekey();
  }

  /** Streams a sample of the server's own. Clients find it in `session.source(0)`. */
  publish<T>(track: Track<T>, value: T, timeMs = this.nowMs): void {
    this.#relay.add({ seat: 0, track: track.id, timeMs, values: track.pack(value) });
    this.#ticker.stir();
    this.events.emit("published", track.id, value, timeMs);
  }

  /** Sets the netcode on the server and on every client. An option that is left out returns to its default. */
  setNetcode(options: Partial<NetcodeOptions>): void {
    Object.assign(this.shared.netcode, parseNetcode(options));
    this.patchSoon();
  }

  setSamplesPerFrame(count: number): void {
    this.#samplesPerFrame = this.shared.samplesPerFrame = parse("samplesPerFrame", samplesPerFrame, count);
  }

  /** Has the next tick send a patch, even if no samples have come. */
  patchSoon(): void {
    this.#dirty = true;
    this.#ticker.stir();
  }

  /** Sends a patch now, with the samples so far. */
  flush(): void {
    this.#ticker.stir();
    this.#relay.flush(this.room, this.#shared ?? this.shared);
    this.#dirty = false;
  }

  /** Handles a message once it fits `schema`. A bad payload, or a `LagroomError` from `handle`, goes back as a refusal. */
  onMessage<T>(type: string | number, schema: z.ZodType<T>, handle: (client: Client, payload: T) => void): void {
    const handler = checkedHandler(type, schema, (client, payload) => {
      this.#ticker.stir();
      handle(client, payload);
    });
    this.room.onMessage(type, this.guarded(handler));
  }

  protected override attached(): void {
    mounted.set(this.room, this);
    new GuardPlugin().attachTo(this.room);
    this.#resumption = new Resumption(this.room, this, (nowMs) => this.#ticker.setTime(nowMs));
    this.room.onMessageBytes(MESSAGE.samples, this.guarded(this.#onSamples));
    this.room.onMessageBytes(MESSAGE.clock, this.guarded(this.#onPing));
  }

  protected override joined(client: Client, options: unknown): void {
    this.#shared = this.shared;
    this.#shared.protocol = PROTOCOL;
    this.#shared.tickHz = this.#options.tickHz;
    this.setSamplesPerFrame(this.#options.samplesPerFrame ?? this.#samplesPerFrame);
    const former = this.#resumption.former.get(client.sessionId);
    if (this.#seats.take(this.#shared, client, options, former)) this.#relay.rekey();
    this.#welcome(client);
    this.#ticker.start();
  }

  protected override dropped(client: Client): void {
    this.#seats.drop(client);
  }

  protected override reconnected(client: Client): void {
    this.#seats.reconnect(client);
    this.#welcome(client);
  }

  protected override left(client: Client): void {
    this.unseat(client);
  }

  protected override disposed(): void {
    this.#ticker.stop();
  }

  #welcome(client: Client): void {
    this.#relay.welcome(client);
    this.flush();
  }

  readonly #onPing = (client: Client, ping: Uint8Array): void => {
    if (!checkProtocol(this.room, client, ping)) return;
    if (answerPing(client, this.playerOf(client), ping, this.nowMs)) this.#relay.rekey();
  };

  readonly #onSamples = (client: Client, bytes: Uint8Array): void => {
    const player = this.playerOf(client);
    if (!player) return refuse(client, { reason: "not-allowed", message: "A spectator cannot send samples." });
    this.#ticker.stir();
    for (const sample of this.intake.read(player, bytes, this.nowMs)) {
      this.#relay.add(sample);
      this.events.emit(isBodyTrack(sample.track) ? "bodySample" : "sample", player, sample);
    }
  };

  readonly #onStall = (stalledMs: number, nowMs: number): void => {
    for (const { link } of this.players) link.excuse(stalledMs, nowMs);
    this.events.emit("stall", stalledMs);
  };

  readonly #tick = (tick: number): void => {
    const { nowMs } = this;
    if (this.#seats.markAway(nowMs)) this.#dirty = true;
    this.events.emit("tick", nowMs);
    const due = tick % this.#samplesPerFrame === 0;
    if (this.#dirty || (due && !this.#relay.idle)) this.flush();
  };
}

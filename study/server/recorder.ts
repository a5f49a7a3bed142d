import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { logger } from "@colyseus/core";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { LagroomPlugin } from "../../core/plugin.ts";
import { type Cancel, scheduler } from "../../core/scheduler.ts";
import type { ImpairmentPlugin } from "../../impairment/index.ts";
import { decodeTrack } from "../../schema/track-ids.ts";
import { avatarTrack } from "../../schema/tracks.ts";
import { DiskError, PACKAGE_VERSION, writing } from "../store/disk.ts";
import { now } from "../store/journal.ts";
import { RecordingWriter } from "../store/recording/writer.ts";
import { loadCompression } from "../store/recording/zstd.ts";
import type { About, EventMessage, Frame } from "../store/recording/format.ts";
import { PATH_MS, pathOf } from "../store/recording/path.ts";
import { DatagramPlugin } from "../../plugins/datagrams/plugin.ts";
import { GameRoom } from "../../gamekit/room/room.ts";
import { EVENTS } from "../../plugins/authority/events.ts";
import type { AuthorityPlugin } from "../../plugins/authority/plugin.ts";
import { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { pluginOf } from "../../core/plugin-of.ts";

export interface RecorderOptions {
  /** Records into this folder: a file for each trial of our games, or one for the life of any other room. Default: nothing is recorded until `start`. */
  dir?: string;
}

/** The most that a crash can cost. */
const FLUSH_MS = 1000;
const STATE_MS = 30;

type Detail = "cause" | "socket" | "zone" | "other" | "speedMps" | "untracked";

const optionsSchema = z.strictObject({ dir: z.string().min(1).optional() });
const aboutSchema = z.looseObject({ game: z.string().optional(), startAtMs: z.number().optional() });
const eventSchema = z.looseObject({ type: z.string(), seat: z.int().optional() });

/** Records a room as MCAP: every player's motion, the state, who holds what, events and links, all in room time. */
export class RecorderPlugin extends LagroomPlugin {
  override readonly pluginName = "recorder";
  /** Set while the disk refuses writes. What is recorded meanwhile waits in memory. */
  problem: DiskError | undefined;
  readonly #dir: string | undefined;
  readonly #loading = loadCompression().then(() => (this.#loaded = true));
  /** By seat. */
  readonly #pathSteps: number[] = [];
  #loaded = false;
  #motion: MotionPlugin | undefined;
  #writer: RecordingWriter | undefined;
  #stops: Cancel[] = [];

  constructor(options: RecorderOptions = {}) {
    super();
    this.#dir = parse("RecorderPlugin options", optionsSchema, options).dir;
  }

  /** Starts a new file. Throws if it exists, or cannot be written. */
  start(path: string, about: Partial<About> = {}): void {
    parse("path of the recording", z.string().min(1), path);
    parse("description of the recording", aboutSchema, about);
    const motion = this.#motion;
    if (!motion) throw new LagroomError("This RecorderPlugin has no room. List it in the room's `plugins` field.");
    this.stop();
    const game = this.room instanceof GameRoom ? this.room.game.name : this.room.roomName;
    const writer = new RecordingWriter(path, {
      game,
      startAtMs: motion.nowMs,
      packageVersion: PACKAGE_VERSION,
      ...about,
    });
    this.#writer = writer;
    this.#stops = [...this.#followMotion(writer), ...this.#followState(writer), scheduler.every(FLUSH_MS, this.#flush)];
  }

  /** Closes the file. If that throws, nothing is lost, and it can be called again. */
  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
    this.#writer?.close();
    this.#writer = this.problem = undefined;
  }

  /** Adds an event of the room's own, at the present time. */
  event(event: EventMessage): void {
    parse("event to record", eventSchema, event);
    this.#writer?.write("/event", this.#motion!.nowMs, event);
  }

  /** Adds a frame that a seat was shown. Its `nowMs` is room time. */
  view(seat: number, frame: Frame): void {
    if (!Number.isInteger(seat) || !Number.isFinite(frame?.nowMs))
      throw new LagroomError(`A view needs a seat and a frame with nowMs, not ${quote(seat)} and ${quote(frame)}.`);
    this.#writer?.write(`/view/${seat}`, frame.nowMs, frame);
    if (frame.force) this.#writer?.write(`/force/${seat}`, frame.nowMs, frame.force);
    const step = Math.floor(frame.nowMs / PATH_MS);
    const path = step !== this.#pathSteps[seat] && pathOf(seat, frame);
    if (path) this.#writer?.write(`/path/${seat}`, frame.nowMs, path);
    this.#pathSteps[seat] = step;
  }

  protected override attached(): void {
    const { room } = this;
    this.#motion = room instanceof GameRoom ? room.motion : MotionPlugin.of(room);
    if (!this.#dir || !(room instanceof GameRoom)) return;
    const { trials, state } = room as GameRoom;
    trials.events.on("phase", (phase) => {
      if (phase === "countdown") this.#startInDir(`-${state.trial}`, { startAtMs: state.startAtMs });
    });
    trials.events.on("result", (result) => {
      this.event({ type: "result", ...result });
      void this.disposed();
    });
  }

  protected override joined(): void {
    if (this.#dir && !this.#writer && !(this.room instanceof GameRoom)) this.#startInDir("", {});
  }

  protected override async disposed(): Promise<void> {
    if (!this.#loaded) await this.#loading;
    this.#reporting(() => this.stop());
  }

  #startInDir(suffix: string, about: Partial<About>): void {
    const dir = this.#dir!;
    const name = `${now().replace(/[:.]/g, "-")}-${this.room.roomId.replace(/\W/g, "_")}${suffix}.mcap`;
    this.#reporting(() => {
      writing(dir, () => mkdirSync(dir, { recursive: true }));
      this.start(join(dir, name), about);
    });
  }

  /** A disk's fault must not end the game. */
  #reporting(write: () => void): void {
    try {
      write();
      this.problem = undefined;
    } catch (error) {
      if (!(error instanceof DiskError)) throw error;
      if (!this.problem && this.#dir) logger.error(error.message);
      this.problem = error;
    }
  }

  #followMotion(writer: RecordingWriter): Cancel[] {
    const motion = this.#motion!;
    const tracks = [avatarTrack, ...((this.room instanceof GameRoom && this.room.game.tracks) || [])];
    const write = (seat: number, track: number, timeMs: number, value: unknown): void =>
      writer.write(`/sample/${seat}`, timeMs, { track, arrivedMs: motion.nowMs, value });
    return [
      motion.events.on("sample", ({ seat }, { track, timeMs, values }) =>
        write(seat, track, timeMs, tracks.find(({ id }) => id === track)?.unpack(values) ?? Array.from(values)),
      ),
      motion.events.on("bodySample", ({ seat }, { track, timeMs, values }) =>
        write(seat, track, timeMs, decodeTrack(track)!.track.unpack(values)),
      ),
      motion.events.on("published", (track, value, timeMs) => write(0, track, timeMs, value)),
    ];
  }

  #followState(writer: RecordingWriter): Cancel[] {
    const motion = this.#motion!;
    const told = new Map<string, string>();
    const changed = (key: string, text: string): boolean => told.get(key) !== text && Boolean(told.set(key, text));
    const bodies = (): void =>
      motion.shared.bodies.forEach(({ mode, holder, owner, tenure, atMs }, body) => {
        if (changed(`body ${body}`, `${tenure} ${mode} ${owner}`))
          writer.write("/authority", motion.nowMs, { body, mode, holder, owner, tenure, atMs });
      });
    let dueMs = 0;
    const tick = (nowMs: number): void => {
      bodies();
      if (nowMs < dueMs) return;
      dueMs = nowMs + STATE_MS;
      const state = (this.room.state as { toJSON(): { shared: { samples?: string } } }).toJSON();
      delete state.shared.samples;
      if (changed("state", JSON.stringify(state))) writer.write("/state", nowMs, state);
    };
    const authority = pluginOf<AuthorityPlugin>(this.room, "authority");
    const events = EVENTS.map((type) =>
      authority?.on(type, (event: { id: string; seat: number } & Partial<Record<Detail, unknown>>) => {
        const { id, seat, cause, socket, zone, other, speedMps, untracked } = event;
        this.event({ type, body: id, seat, cause, socket, zone, other, speedMps, untracked });
        bodies();
      }),
    );
    const arrivals = authority?.platforms.on("arrive", ({ id }) => this.event({ type: "arrive", platform: id }));
    const phases =
      this.room instanceof GameRoom &&
      this.room.trials.events.on("phase", (phase) => this.event({ type: "phase", phase }));
    return [motion.events.on("tick", tick), ...events, arrivals, phases].filter((stop) => typeof stop === "function");
  }

  readonly #flush = this.guarded((): void => {
    const motion = this.#motion!;
    for (const { seat, client, rttMs } of motion.players) {
      const stats = pluginOf<ImpairmentPlugin>(this.room, "impairment")?.stats(client.sessionId);
      const link = { seat, rttMs, upMs: stats?.up.meanDelayMs ?? 0, downMs: stats?.down.meanDelayMs ?? 0 };
      this.#writer?.write("/link", motion.nowMs, { ...link, path: DatagramPlugin.pathOf(this.room, client) });
    }
    if (this.#loaded) this.#reporting(() => this.#writer?.flush());
  });
}

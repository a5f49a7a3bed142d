import { existsSync } from "node:fs";
import { rounded } from "../../core/rounded.ts";
import type { Group, Setup } from "../group.ts";
import { DiskError, PACKAGE_VERSION } from "../store/disk.ts";
import { now } from "../store/journal.ts";
import { recordingPath, trialId } from "../store/layout.ts";
import type { Fields, Flag, StoredTrial } from "../store/types.ts";
import type { GameRoom } from "../../gamekit/room/room.ts";
import type { Condition } from "../../gamekit/room/settings.ts";
import type { TrialResult } from "../../gamekit/room/trials.ts";
import { DelayMeter } from "./delays.ts";
import { RecorderPlugin } from "./recorder.ts";
import { AdmissionPlugin, createStudyRoom } from "./room.ts";

const METER_MS = 1000;
const MOST_FLAGS = 100;

/** One attempt at a trial, in a room of its own: so no clock, buffer or queue carries over from the condition before. */
export class TrialRun {
  readonly recorder = new RecorderPlugin();
  readonly stored: StoredTrial;
  /** `ended` still takes the players' last frames. */
  stage: "lobby" | "running" | "ended" | "closed" = "lobby";
  /** The server's own account. */
  result: TrialResult | undefined;
  readonly #flags: Flag[] = [];
  readonly #meter: DelayMeter;
  #unsaved = false;
  #meteredMs = -Infinity;
  #fault: DiskError | undefined;

  /** `seatOf` gives the seat that a key opens: 0 to watch, undefined for none. */
  static async open(group: Group, setup: Setup, seatOf: (key: unknown) => number | undefined): Promise<TrialRun> {
    const room = await createStudyRoom();
    try {
      room.configure({ ...setup.setting, seats: group.plan.seats, seed: setup.seed } as Condition);
    } catch (error) {
      void room.disconnect();
      throw error;
    }
    const run = new TrialRun(group, setup, room);
    new AdmissionPlugin({ seatOf, interrupted: (kind, seat) => run.flag(kind, seat) }).attachTo(room);
    return run;
  }

  private constructor(
    readonly group: Group,
    setup: Setup,
    readonly room: GameRoom,
  ) {
    const { header, folder, trials } = group;
    const idOf = (attempt: number): string => trialId(header.id, setup.trial, attempt);
    let attempt = (trials.findLast(({ trial }) => trial === setup.trial)?.attempt ?? 0) + 1;
    while (existsSync(folder.path(recordingPath(idOf(attempt))))) attempt++;
    const { netcode, scheme } = room.settings;
    this.stored = {
      ...{ id: idOf(attempt), group: header.id, attempt, game: header.plan.game, ...setup },
      setting: { ...setup.setting, netcode, scheme },
      ...{ packageVersion: PACKAGE_VERSION, simulated: header.simulated, startedAt: now() },
      ...{
        status: "broken",
        completed: false,
        completionS: 0,
        fields: {},
        flags: [{ kind: "unfinished" }],
        delays: [],
      },
      recording: recordingPath(idOf(attempt)),
    };
    this.#meter = new DelayMeter(room);
    this.recorder.attachTo(room);
    room.trials.events.on("phase", (phase) => phase === "countdown" && this.#begin());
    room.trials.events.on("result", (result) => this.#end(result));
    room.motion.events.on("tick", (nowMs) => this.#tick(nowMs));
    const onLeave = room.onLeave.bind(room);
    room.onLeave = (client) => {
      const seat = room.motion.playerOf(client)?.seat;
      if (seat) this.flag("left", seat);
      return onLeave(client);
    };
  }

  /** Marks the trial as disturbed. One that a player leaves, or that is stopped, ends there and is played again. */
  flag(kind: Flag["kind"], seat?: number, atMs = this.room.motion.nowMs): void {
    const late = this.stage === "ended" && (kind === "blur" || kind === "tracking" || kind === "views-missing");
    if (this.stage !== "running" && !late) return;
    const known = this.#flags.some((flag) => flag.kind === kind && flag.seat === seat);
    if (known && (kind === "silent" || kind === "disk" || this.#flags.length >= MOST_FLAGS)) return;
    this.#flags.push({ kind, seat, atMs: Math.round(atMs) });
    this.recorder.event({ type: "flag", kind, seat });
    if (kind === "left" || kind === "stopped") this.room.trials.finish(false);
  }

  /** The experimenter has changed a seat's link. */
  relinked(seat: number): void {
    if (this.stage === "running") return this.flag("link-changed", seat);
    if (this.stage !== "lobby") return;
    this.#flags.push({ kind: "link-changed", seat });
    const links = this.room.settings.links.map((link) => link ?? {});
    this.stored.setting = { ...this.stored.setting, preset: undefined, links };
  }

  /** Stores what is not yet stored. After a `DiskError` it can be called again. */
  save(): void {
    const fault = this.#fault;
    this.#fault = undefined;
    if (fault) throw fault;
    if (this.stage === "closed") this.recorder.stop();
    if (this.#unsaved) this.group.record({ type: "trial", ...this.stored });
    this.#unsaved = false;
    if (this.recorder.problem) throw this.recorder.problem;
  }

  /** Adds the measures that come from what the players were shown, and ends the recording. Call `save` afterwards. */
  close(measures: Fields = {}): void {
    if (this.stage === "ended") {
      Object.assign(this.stored, { fields: rounded({ ...this.stored.fields, ...measures }), flags: this.#flags });
      this.#unsaved = true;
    }
    this.stage = "closed";
  }

  #begin(): void {
    const { room, group, stored } = this;
    room.trials.automatic = false;
    stored.startedAt = now();
    try {
      this.recorder.start(group.folder.path(stored.recording), { startAtMs: room.state.startAtMs, trial: stored });
      // Stored as broken, which is what it is if the process dies now.
      group.record({ type: "trial", ...stored });
      this.stage = "running";
    } catch (error) {
      if (!(error instanceof DiskError)) throw error;
      [this.#fault, this.stage] = [error, "closed"];
      room.trials.finish(false);
    }
  }

  #tick(nowMs: number): void {
    if (this.stage !== "running") return;
    for (const { seat, state } of this.room.motion.players)
      if (state.away && nowMs >= this.room.state.startAtMs) this.flag("silent", seat);
    if (this.recorder.problem) this.flag("disk");
    // The countdown is no part of the trial's delays.
    if (nowMs < Math.max(this.room.state.startAtMs, this.#meteredMs + METER_MS)) return;
    this.#meteredMs = nowMs;
    this.#meter.sample();
  }

  #end(result: TrialResult): void {
    if (this.stage !== "running") return;
    this.#meter.sample();
    this.recorder.event({ type: "result", ...result });
    const broken = this.#flags.some(({ kind }) => kind === "left" || kind === "stopped");
    const { completed, completionS, fields } = rounded((this.result = result));
    const flags = [...this.#flags, { kind: "views-missing" }];
    Object.assign(this.stored, { status: broken ? "broken" : "finished", completed, completionS, fields, flags });
    this.stored.delays = this.#meter.delays;
    this.stage = "ended";
    // A bot's trial can be played again exactly, so it is stored only once it is whole. A person's cannot wait.
    this.#unsaved = !this.stored.simulated;
    try {
      this.save();
    } catch (error) {
      if (!(error instanceof DiskError)) throw error;
    }
  }
}

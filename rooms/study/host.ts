import { logger } from "@colyseus/core";
import { LagroomError } from "../../core/error.ts";
import { type StudyStep, WATCHER } from "../../schema/study.ts";
import type { Group } from "../../study/group.ts";
import type { Command } from "../../study/overview.ts";
import { DiskError } from "../../study/store/disk.ts";
import { taskOf } from "../../study/tasks.ts";
import { Inbox, type Measure } from "./inbox.ts";
import { TrialRun } from "./trial.ts";

/** How long after a trial's end its last frames may take, beyond the slowest link. */
const UPLOAD_MS = 8000;
const ONLINE_MS = 5000;

/** Leads one group of people through its trials. */
export class Host {
  run: TrialRun | undefined;
  paused = false;
  /** Holds the next trial back until it has passed. */
  problem: string | undefined;
  #inbox: Inbox | undefined;
  #closeAtMs = Infinity;
  #opening = false;
  /** Why a room could not be opened. It is tried again after the experimenter's next command. */
  #failure: unknown;
  /** Rises when the next trial becomes another one. */
  #changes = 0;
  readonly #seenMs = new Map<string, number>();

  /** `ownerOf` says whose a key is, within this group. */
  constructor(
    readonly group: Group,
    readonly ownerOf: (key: unknown) => string | undefined,
    readonly measure?: Measure,
  ) {}

  isOnline(participant: string): boolean {
    return performance.now() - (this.#seenMs.get(participant) ?? -Infinity) < ONLINE_MS;
  }

  /** 0 for none. */
  seatOf(participant: string): number {
    return (this.run?.stored.participants.indexOf(participant) ?? -1) + 1;
  }

  /** What a participant, or a watcher, is to do now. */
  step(participant: string): StudyStep {
    const { run, group } = this;
    this.#seenMs.set(participant, performance.now());
    const seat = this.seatOf(participant);
    const live = run?.stage === "running" || (run?.stage === "ended" && !this.#inbox?.shown[seat - 1]?.done);
    const task = participant === WATCHER || (seat > 0 && live) ? undefined : taskOf(group, participant);
    if (task) return { kind: "ask", prompt: task.prompt };
    if (run && (seat > 0 || participant === WATCHER) && (live || run.stage === "lobby"))
      return { kind: "play", roomId: run.room.roomId, seat, upload: `views/${run.stored.id}`, held: this.#held };
    if (group.closed || (group.remaining.length === 0 && !group.unjudged && participant !== WATCHER))
      return { kind: "done", message: "That was all." };
    if (this.paused || this.problem) return { kind: "wait", message: "The study is paused. It will go on by itself." };
    return { kind: "wait", message: run && seat === 0 ? "Others are playing. Your turn will come." : "One moment." };
  }

  /** Returns once the reply is on the disk; false if that prompt is not the one that is being asked. */
  reply(participant: string, promptId: string, value: unknown): boolean {
    const task = participant === WATCHER ? undefined : taskOf(this.group, participant);
    if (task?.prompt.id !== promptId) return false;
    try {
      this.group.record(task.entry(value));
    } catch (error) {
      if (error instanceof DiskError) this.#stall(error);
      throw error;
    }
    this.tick();
    return true;
  }

  /** Returns false if that trial takes no more frames. */
  upload(participant: string, trialId: string, body: unknown, bytes: number): boolean {
    const seat = this.seatOf(participant);
    if (seat === 0 || this.run?.stored.id !== trialId || !["running", "ended"].includes(this.run.stage)) return false;
    this.#inbox!.add(seat, body, bytes);
    return true;
  }

  command(command: Extract<Command, { group: string }>): void {
    const { group, run } = this;
    if (command.type === "note") {
      group.record({ type: "note", text: command.text, trial: run?.stored.trial ?? group.last?.trial });
      return;
    }
    if (group.closed && !(group.finished && command.type === "repeat"))
      throw new LagroomError(`Group ${group.header.id} has ended.`);
    this.#failure = undefined;
    const running = run?.stage === "running";
    if (command.type === "pause" || command.type === "resume") this.paused = command.type === "pause";
    else if (command.type === "start") this.#start();
    else {
      const { last } = group;
      const next = group.remaining[0]?.trial;
      if (command.type === "end") group.record({ type: "closed", reason: "ended" });
      else if (command.type === "skip" && next !== undefined) group.record({ type: "skip", trial: next });
      else if (command.type === "repeat" && !running && last) group.record({ type: "repeat", trialId: last.id });
      else if (!running) throw new LagroomError(`There is no trial to ${command.type}.`);
      this.#interrupt();
    }
    this.tick();
  }

  /** Stores whatever there is, without waiting for the pages. */
  stop(): void {
    this.paused = true;
    this.#interrupt();
    this.#closeAtMs = 0;
    this.#seenMs.clear();
    this.tick();
  }

  tick(): void {
    try {
      this.#advance();
      if (this.problem) logger.info(`Group ${this.group.header.id} can go on.`);
      this.problem = undefined;
    } catch (error) {
      this.#stall(error);
    }
    if (this.run?.stage === "lobby") this.run.room.trials.automatic = !this.#held;
  }

  get #held(): boolean {
    return this.paused || this.problem !== undefined || this.group.plan.start === "console";
  }

  #start(): void {
    const { run } = this;
    if (this.problem) throw new LagroomError(this.problem);
    if (run?.stage === "running") throw new LagroomError("The trial is running already.");
    const absent = run?.stored.participants.filter((_, i) => !run.room.motion.player(i + 1)?.connected) ?? [];
    if (run?.stage !== "lobby" || absent.length > 0)
      throw new LagroomError(`Not everyone is in the room yet${absent.length > 0 ? `: ${absent.join(", ")}` : ""}.`);
    this.paused = false;
    run.room.trials.start();
  }

  #interrupt(): void {
    this.#changes++;
    if (this.run?.stage === "lobby") this.run.close();
    else this.run?.flag("stopped");
  }

  #stall(error: unknown): void {
    const { message } = error as Error;
    const problem = `${message} The study is paused until then, and nothing is lost while it keeps running.`;
    const told = error instanceof DiskError ? problem : `The next trial cannot start: ${message}`;
    if (this.problem !== told) logger.error(error instanceof LagroomError ? told : error);
    this.problem = told;
  }

  #advance(): void {
    const { group, run } = this;
    if (run?.stage === "ended") {
      const slowestMs = Math.max(0, ...run.room.motion.players.map(({ rttMs }) => rttMs));
      this.#closeAtMs = Math.min(this.#closeAtMs, performance.now() + slowestMs + UPLOAD_MS);
      if (this.#inbox!.done || performance.now() >= this.#closeAtMs) this.#inbox!.close(this.measure);
    }
    run?.save();
    if (run?.stage === "closed") {
      // Its players leave once they have seen the end.
      run.room.autoDispose = true;
      this.run = this.#inbox = undefined;
    }
    const { participants } = group.header;
    if (this.#failure) throw this.#failure;
    if (this.problem) group.checkWritable();
    if (this.run || this.#opening || group.closed || !participants.some((one) => this.isOnline(one))) return;
    if (group.next()) {
      group.checkWritable();
      void this.#open();
    } else if (group.remaining.length === 0 && !participants.some((participant) => taskOf(group, participant)))
      group.record({ type: "closed", reason: "finished" });
  }

  async #open(): Promise<void> {
    const changes = this.#changes;
    this.#opening = true;
    try {
      const run: TrialRun = await TrialRun.open(this.group, this.group.next()!, (key) => {
        const owner = run === this.run ? this.ownerOf(key) : undefined;
        if (owner === undefined || owner === WATCHER) return owner === undefined ? undefined : 0;
        // Nobody is recorded before they have consented.
        return (!taskOf(this.group, owner) && this.seatOf(owner)) || undefined;
      });
      [this.run, this.#inbox, this.#closeAtMs] = [run, new Inbox(run), Infinity];
      if (changes !== this.#changes) run.close();
    } catch (error) {
      this.#failure = error;
    } finally {
      this.#opening = false;
    }
  }
}

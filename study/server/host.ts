import { logger } from "@colyseus/core";
import { LagroomError } from "../../core/error.ts";
import type { DeviceCheck } from "../../schema/device.ts";
import { type StudyStatus, type StudyStep, WATCHER } from "../../schema/study.ts";
import type { Group } from "../group.ts";
import { DiskError } from "../store/disk.ts";
import { entriesOf } from "../store/read.ts";
import type { Entry } from "../store/types.ts";
import { taskOf } from "../tasks.ts";
import { decide, type GroupCommand } from "./commands.ts";
import { Inbox, type Measure } from "./inbox.ts";
import { TrialRun } from "./trial.ts";

/** How long after a trial's end its last frames may take, beyond the slowest link. */
const UPLOAD_MS = 8000;
const ONLINE_MS = 5000;
const MOST_CHECKS = 20;

/** Leads one group of people through its trials. */
export class Host {
  run: TrialRun | undefined;
  /** Holds the next trial back until it has passed. */
  problem: string | undefined;
  #inbox: Inbox | undefined;
  #closeAtMs = Infinity;
  #opening = false;
  #stopped = false;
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

  /** The attempt that is being played. */
  get running(): TrialRun["stored"] | undefined {
    return this.run?.stage === "running" ? this.run.stored : undefined;
  }

  dataOf(participant: string): StudyStatus["data"] {
    const { deleted, withdrawn, journal, trials } = this.group;
    if (deleted.includes(participant)) return "deleted";
    if (withdrawn.includes(participant)) return "deleting";
    const held =
      journal.entries.some((entry) => "participant" in entry && entry.participant === participant) ||
      trials.some(({ participants }) => participants.includes(participant));
    return held ? "held" : "none";
  }

  checksOf(participant: string): DeviceCheck[] {
    return entriesOf(this.group.journal.entries, "device").flatMap((it) =>
      it.participant === participant ? it.check : [],
    );
  }

  /** What a participant, or a watcher, is to do now. */
  step(participant: string): StudyStep {
    const { run, group } = this;
    this.#seenMs.set(participant, performance.now());
    const seat = this.seatOf(participant);
    const live = run?.stage === "running" || (run?.stage === "ended" && !this.#inbox?.shown[seat - 1]?.done);
    const task = participant === WATCHER || (seat > 0 && live) ? undefined : taskOf(group, participant);
    if (task) return { kind: "ask", prompt: task.prompt };
    if (run && (seat > 0 || participant === WATCHER) && (live || run.stage === "lobby")) {
      const { id, participants } = run.stored;
      const offline = participants.flatMap((other, i) => (other && this.isOnline(other) ? [] : i + 1));
      return { kind: "play", roomId: run.room.roomId, seat, upload: `views/${id}`, held: this.#held, offline };
    }
    if (group.closed || (group.remaining.length === 0 && !group.unjudged && participant !== WATCHER))
      return { kind: "done", message: group.ended ? "The study is over for your group." : "That was all." };
    if (group.paused || this.problem) return { kind: "wait", message: "The study is paused. It will go on by itself." };
    return { kind: "wait", message: run && seat === 0 ? "Others are playing. Your turn will come." : "One moment." };
  }

  /** Returns once the reply is on the disk; false if that prompt is not the one that is being asked. */
  reply(participant: string, promptId: string, value: unknown): boolean {
    const task = participant === WATCHER ? undefined : taskOf(this.group, participant);
    if (task?.prompt.id !== promptId) return false;
    this.#record(task.entry(value));
    this.tick();
    return true;
  }

  /** Returns false, and stores nothing, for someone who has yet to consent or whose part is over. */
  checked(participant: string, check: DeviceCheck): boolean {
    const { group } = this;
    if (participant === WATCHER || group.closed || taskOf(group, participant)) return false;
    const known = this.checksOf(participant).map((other) => JSON.stringify(other));
    if (known.length >= MOST_CHECKS) return false;
    // A request whose answer was lost is made again.
    if (!known.includes(JSON.stringify(check))) this.#record({ type: "device", participant, check });
    return true;
  }

  /** Returns false if that trial takes no more frames. */
  upload(participant: string, trialId: string, body: unknown, bytes: number): boolean {
    const seat = this.seatOf(participant);
    if (seat === 0 || this.run?.stored.id !== trialId || !["running", "ended"].includes(this.run.stage)) return false;
    this.#inbox!.add(seat, body, bytes);
    return true;
  }

  /** Ends the group, and stores that the participant's data is to be deleted. The study then deletes it. */
  withdraw(participant: string): void {
    if (participant === WATCHER) throw new LagroomError("A watcher has no data to withdraw.");
    if (["none", "held"].includes(this.dataOf(participant))) this.#record({ type: "withdrawn", participant });
    this.command({ type: "end", group: this.group.header.id });
  }

  command(command: GroupCommand): void {
    const { entry, stops, replans } = decide(this.group, this.running, command);
    if (command.type !== "note") this.#failure = undefined;
    if (command.type === "start") this.#start(command.trial);
    if (entry) this.#record(entry);
    if (stops) this.run?.flag("stopped");
    if (replans) this.#replan();
    this.tick();
  }

  /** Stores whatever there is, without waiting for the pages. */
  stop(): void {
    this.#stopped = true;
    this.run?.flag("stopped");
    this.#replan();
    this.#closeAtMs = 0;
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
    return this.group.paused || this.problem !== undefined || this.group.plan.start === "console";
  }

  #record(entry: Entry): void {
    try {
      this.group.record(entry);
    } catch (error) {
      if (error instanceof DiskError) this.#stall(error);
      throw error;
    }
  }

  #start(trial: number): void {
    const { run, group } = this;
    if (this.running?.trial === trial) return;
    if (this.problem) throw new LagroomError(this.problem);
    if (this.running || group.remaining[0]?.trial !== trial) throw new LagroomError(`Trial ${trial} is not the next.`);
    const absent = run?.stored.participants.filter((_, i) => !run.room.motion.player(i + 1)?.connected) ?? [];
    if (run?.stage !== "lobby" || absent.length > 0)
      throw new LagroomError(`Not everyone is in the room yet${absent.length > 0 ? `: ${absent.join(", ")}` : ""}.`);
    if (group.paused) this.#record({ type: "resume", trial });
    run.room.trials.start();
  }

  /** Gives up a room that waits for its players, since another trial may now be next. */
  #replan(): void {
    this.#changes++;
    if (this.run?.stage === "lobby") this.run.close();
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
    if (this.run || this.#opening || group.closed) return;
    if (group.remaining.length > 0) {
      if (this.#stopped || !participants.some((one) => this.isOnline(one)) || !group.next()) return;
      group.checkWritable();
      void this.#open();
    } else if (!participants.some((participant) => taskOf(group, participant)))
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

import { Random } from "../core/random.ts";
import { atLevel } from "./plan/expand.ts";
import type { Slot } from "./plan/schedule.ts";
import type { Plan, PlanCondition } from "./plan/schema.ts";
import { Staircase } from "../gamekit/study/staircase.ts";
import type { Folder } from "./store/folder.ts";
import { Journal } from "./store/journal.ts";
import { journalPath } from "./store/layout.ts";
import { closureOf, entriesOf, repeatedOf, skippedOf, trialsOf } from "./store/read.ts";
import type { Entry, GroupHeader, ReadTrial, StoredTrial } from "./store/types.ts";

/** What a trial is to be. */
export type Setup = Pick<
  StoredTrial,
  "trial" | "round" | "block" | "practice" | "condition" | "factors" | "setting" | "staircase" | "seed"
> & { participants: string[] };

/** One group's way through its schedule. Where it stands follows from its journal alone, so a restart changes nothing. */
export class Group {
  readonly plan: Plan;
  journal!: Journal;
  trials: ReadTrial[] = [];
  /** The trials that finished and are not to be played again, by number. */
  #played = new Map<number, ReadTrial>();
  /** The slots that are still to be played. */
  remaining: Slot[] = [];
  /** The numbers of the trials that are skipped. */
  skipped = new Set<number>();
  /** The ids of the finished attempts that were taken back. */
  repeated = new Set<string>();
  /** The experimenter holds the next trial. */
  paused = false;
  /** Those who have withdrawn, and whose data is still to be deleted. */
  withdrawn: string[] = [];
  deleted: string[] = [];

  constructor(
    readonly folder: Folder,
    readonly header: GroupHeader,
  ) {
    this.plan = header.plan;
    this.reload();
  }

  get closed(): boolean {
    return closureOf(this.journal.entries) !== undefined;
  }

  /** It is closed for good. */
  get ended(): boolean {
    return closureOf(this.journal.entries) === "ended";
  }

  /** It played to its end, and repeating a trial or bringing one back would open it again. */
  get finished(): boolean {
    return closureOf(this.journal.entries) === "finished";
  }

  /** The trial that finished last. */
  get last(): ReadTrial | undefined {
    return this.trials.findLast((trial) => this.#played.get(trial.trial) === trial);
  }

  /** The trial whose verdict must come before the next is known. */
  get unjudged(): ReadTrial | undefined {
    const { last, plan } = this;
    return last?.counts && last.verdict === undefined && (plan.staircase ?? plan.rising) ? last : undefined;
  }

  /** Whether an attempt that was taken back can count again: no other has taken its place. */
  canRestore(attempt: ReadTrial): boolean {
    if (!this.repeated.has(attempt.id) || this.#played.has(attempt.trial)) return false;
    if (this.skipped.has(attempt.trial)) return false;
    if (!this.plan.staircase) return true;
    // A staircase's level follows from the answers before it, so those must be the ones that it had.
    const { trials, last, remaining } = this;
    return remaining[0]?.trial === attempt.trial && (!last || trials.indexOf(last) < trials.indexOf(attempt));
  }

  reload(): void {
    this.journal = new Journal(this.folder.path(journalPath(this.header.id)));
    this.#update();
  }

  /** Returns once the entry is on the disk. Otherwise it throws a `DiskError`. */
  record(entry: Entry): void {
    this.journal.append(entry);
    if (entry.type !== "answer") this.#update();
  }

  /** Throws a `DiskError` if another trial could not be stored. */
  checkWritable(): void {
    this.folder.checkSpace();
    this.journal.probe();
  }

  /** Undefined at the end, and while a verdict is awaited. */
  next(): Setup | undefined {
    const { plan, header } = this;
    const slot = this.remaining[0];
    if (!slot || this.closed || this.unjudged) return undefined;
    const { trial, round, block } = slot;
    const condition = this.#conditionOf(slot);
    // A trial that broke is played again as it was. One that is repeated gets new luck.
    const finished = this.trials.filter((other) => other.trial === trial && other.status === "finished").length;
    const random = new Random(plan.seed).fork(`trial ${header.number}/${trial}/${finished}`);
    const setup: Setup = {
      ...{ trial, round, block, practice: !condition },
      ...{ condition: condition?.name ?? "practice", factors: condition?.factors ?? {} },
      setting: condition?.setting ?? plan.practice.setting,
      participants: slot.seats.map((index) => header.participants[index]!),
      seed: Math.floor(random.uniform(0, 2 ** 31)),
    };
    if (!condition || !plan.staircase) return setup;
    const stairs = new Staircase(
      plan.staircase.steps,
      new Random(plan.seed).fork(`stairs ${header.number}/${round}/${block}`),
    );
    for (const other of this.#played.values())
      if (other.round === round && other.block === block && other.condition === condition.name)
        stairs.answer(other.verdict ?? false);
    // Only an answer tells which staircase a level came from.
    stairs.answer(false);
    const { staircase: index, level } = stairs.answers.at(-1)!;
    return { ...setup, setting: atLevel(plan, setup.setting, level), staircase: { index, level } };
  }

  #conditionOf({ condition }: Slot): PlanCondition | undefined {
    return this.plan.conditions[condition ?? -1];
  }

  #update(): void {
    const { entries } = this.journal;
    this.trials = trialsOf(entries);
    [this.repeated, this.skipped] = [repeatedOf(entries), skippedOf(entries)];
    this.paused = entries.findLast(({ type }) => type === "pause" || type === "resume")?.type === "pause";
    this.withdrawn = entriesOf(entries, "withdrawn").map(({ participant }) => participant);
    this.deleted = entriesOf(entries, "deleted").map(({ participant }) => participant);
    const played = this.trials.filter(({ id, status }) => status === "finished" && !this.repeated.has(id));
    this.#played = new Map(played.map((trial) => [trial.trial, trial]));

    const { rising } = this.plan;
    const series = ({ round, block }: Slot | ReadTrial, factors: object = {}): string =>
      JSON.stringify([
        round,
        block,
        rising?.factor && Object.entries(factors).filter(([name]) => name !== rising.factor),
      ]);
    const givenUp = new Set(
      played.flatMap((trial) => (rising && trial.verdict === false ? series(trial, trial.factors) : [])),
    );
    this.remaining = this.header.schedule.filter(
      (slot) =>
        !this.#played.has(slot.trial) &&
        !this.skipped.has(slot.trial) &&
        !(givenUp.size > 0 && givenUp.has(series(slot, this.#conditionOf(slot)?.factors))),
    );
  }
}

/** The seat, from 1, that gives the verdicts in a `staircase` or `rising` order. */
export const judgeSeat = (plan: Plan): number => plan.staircase?.seats?.[0] ?? 1;

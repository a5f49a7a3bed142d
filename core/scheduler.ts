import { type Task, TaskQueue } from "./tasks.ts";

/** Stops a task. Calling it again does nothing. */
export type Cancel = () => void;

/** Tasks that are less overdue than this are left to gather, since each round of them has a cost of its own. */
const CATCH_UP_MS = 0.1;
/** The longest delay that `setTimeout` takes. With a longer one it fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs tasks in time order from a single timer, and never early. Times are those of `performance.now()`. */
class Scheduler {
  readonly #tasks = new TaskQueue();
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** What the timer is set for, or -Infinity while tasks run. */
  #armedMs = Infinity;
  #catchingUp = false;

  /** Tasks that are due at the same time run in the order in which they were given. */
  at(dueMs: number, run: (dueMs: number) => void): Cancel {
    // A task without a proper time could not be sorted, and would hold up every other task.
    if (Number.isNaN(dueMs)) throw new RangeError("A task's time is NaN.");
    const task: Task = { atMs: dueMs, run, order: 0, lane: 0, next: undefined };
    this.#add(task, 0);
    return () => {
      task.run = undefined;
      this.#dropCancelled();
    };
  }

  /** Runs on a fixed grid that starts at `firstMs`. Turns that a busy process missed are skipped. */
  every(periodMs: number, run: (dueMs: number) => void, firstMs = performance.now() + periodMs): Cancel {
    let turn = 0;
    const tick = (dueMs: number): void => {
      turn = Math.max(turn + 1, Math.floor((performance.now() - firstMs) / periodMs));
      cancel = this.at(firstMs + turn * periodMs, tick);
      run(dueMs);
    };
    let cancel = this.at(firstMs, tick);
    return () => cancel();
  }

  /**
   * Like `at`, with nothing allocated. Timers tick in whole milliseconds, so a caller that is awake anyway and has just
   * read the clock also makes other tasks more punctual: the overdue ones run as soon as its turn ends.
   */
  add(task: Task, nowMs: number): void {
    this.#add(task, task.atMs - nowMs);
    if (this.#catchingUp || this.#armedMs === -Infinity || this.#tasks.first!.atMs > nowMs - CATCH_UP_MS) return;
    this.#catchingUp = true;
    queueMicrotask(this.#runOverdue);
  }

  /** Cancels every waiting task for which `chosen` returns true. */
  cancelWhere(chosen: (task: Task) => boolean): void {
    this.#tasks.forEach((task) => {
      if (chosen(task)) task.run = undefined;
    });
    this.#dropCancelled();
  }

  /** Forgets every task. Needed when virtual time ends, since its times mean nothing afterwards. */
  clear(): void {
    while (this.#tasks.first) this.#tasks.dropFirst();
    this.#arm();
  }

  #add(task: Task, waitMs: number): void {
    this.#tasks.add(task, waitMs);
    if (task.atMs < this.#armedMs) this.#arm();
  }

  #dropCancelled(): void {
    if (this.#armedMs !== -Infinity && !this.#tasks.first?.run) this.#arm();
  }

  #arm(): void {
    const tasks = this.#tasks;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    while (tasks.first && !tasks.first.run) tasks.dropFirst();
    this.#armedMs = tasks.first?.atMs ?? Infinity;
    if (this.#armedMs === Infinity) return;
    const waitMs = Math.ceil(this.#armedMs - performance.now());
    this.#timer = setTimeout(this.#runDue, Math.min(Math.max(0, waitMs), LONGEST_TIMER_MS));
  }

  /** A Node timer can fire up to 1 ms early, so the clock decides what is due. */
  #runTasks(nowMs: number): void {
    const tasks = this.#tasks;
    this.#armedMs = -Infinity;
    for (let task = tasks.first; task && task.atMs <= nowMs; task = tasks.first) {
      tasks.dropFirst();
      task.run?.(task.atMs, nowMs);
    }
  }

  readonly #runDue = (): void => {
    // Clearing a timer that has fired makes Node take its list of timers apart, only to build it again.
    this.#timer = undefined;
    try {
      this.#runTasks(performance.now());
    } finally {
      this.#arm();
    }
  };

  /** The timer was set for a task that is overdue, so it is about to fire and can be left as it is. */
  readonly #runOverdue = (): void => {
    const armedMs = this.#armedMs;
    const nowMs = performance.now();
    this.#catchingUp = false;
    if (armedMs > nowMs) return;
    try {
      this.#runTasks(nowMs);
    } finally {
      this.#armedMs = armedMs;
    }
  };
}

/** The process's one scheduler. It holds no timer while it has no task. */
export const scheduler = new Scheduler();

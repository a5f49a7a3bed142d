import TinyQueue from "tinyqueue";

/** Stops a task. Calling it again does nothing. */
export type Cancel = () => void;

interface Task {
  dueMs: number;
  order: number;
  run: ((dueMs: number) => void) | undefined;
}

/** Runs tasks in time order from a single timer, and never early. Times are those of `performance.now()`. */
class Scheduler {
  #tasks = new TinyQueue<Task>([], (a, b) => a.dueMs - b.dueMs || a.order - b.order);
  #count = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #armedMs = Infinity;
  #catchingUp = false;
  /** Counts the calls of `clear`, for those who keep tasks' data of their own. */
  era = 0;

  /** Tasks that are due at the same time run in the order in which they were given. */
  at(dueMs: number, run: (dueMs: number) => void): Cancel {
    const task: Task = { dueMs, order: this.#count++, run };
    this.#tasks.push(task);
    if (dueMs < this.#armedMs) this.#arm();
    return () => {
      task.run = undefined;
      if (this.#tasks.peek() === task && this.#armedMs !== -Infinity) this.#arm();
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
   * Runs overdue tasks as soon as the caller's turn ends. Timers tick in whole milliseconds, so a caller that is awake
   * anyway and has just read the clock makes tasks more punctual for free.
   */
  catchUp(nowMs: number): void {
    if (this.#catchingUp || this.#armedMs === -Infinity || !((this.#tasks.peek()?.dueMs ?? Infinity) < nowMs)) return;
    this.#catchingUp = true;
    queueMicrotask(this.#runOverdue);
  }

  /** Forgets every task. Needed when virtual time ends, since its times mean nothing afterwards. */
  clear(): void {
    while (this.#tasks.pop());
    this.era++;
    this.#arm();
  }

  #arm(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    while (this.#tasks.length > 0 && !this.#tasks.peek()?.run) this.#tasks.pop();
    this.#armedMs = this.#tasks.peek()?.dueMs ?? Infinity;
    if (this.#armedMs === Infinity) return;
    this.#timer = setTimeout(this.#runDue, Math.max(0, Math.ceil(this.#armedMs - performance.now())));
  }

  #runTasks(): void {
    this.#armedMs = -Infinity;
    // A Node timer can fire up to 1 ms early, so the clock decides what is due.
    const nowMs = performance.now();
    for (let task = this.#tasks.peek(); task && task.dueMs <= nowMs; task = this.#tasks.peek()) {
      this.#tasks.pop();
      task.run?.(task.dueMs);
    }
  }

  #runDue = (): void => {
    try {
      this.#runTasks();
    } finally {
      this.#arm();
    }
  };

  /** The timer was set for a task that is overdue, so it is about to fire and can be left as it is. */
  #runOverdue = (): void => {
    const armedMs = this.#armedMs;
    this.#catchingUp = false;
    if (armedMs > performance.now()) return;
    try {
      this.#runTasks();
    } finally {
      this.#armedMs = armedMs;
    }
  };
}

/** The process's one scheduler. It holds no timer while it has no task. */
export const scheduler = new Scheduler();

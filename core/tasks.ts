import TinyQueue from "tinyqueue";

/** Something to do at a time. Whoever has many a second, as a link has frames, makes each its own task. */
export interface Task {
  readonly atMs: number;
  /** What the task does. Cancelling the task makes this undefined. */
  run: ((atMs: number, nowMs: number) => void) | undefined;
  // Only the queue reads and writes the fields below.
  order: number;
  lane: number;
  next: Task | undefined;
}

const LANES = 256;

const byTime = (a: Task, b: Task): number => a.atMs - b.atMs || a.order - b.order;

/**
 * Tasks in order of time, and then of adding. Tasks that wait equally long come already in order, so they are chained,
 * and only the head of each chain is sorted: a steady delay costs the same however many frames it holds.
 */
export class TaskQueue {
  #first: Task | undefined;
  /** The first task of each chain, except the one that `#first` holds. */
  readonly #heads = new TinyQueue<Task>([], byTime);
  /** The end of each lane's newest chain. */
  readonly #tails = new Array<Task | undefined>(LANES).fill(undefined);
  #count = 0;

  get first(): Task | undefined {
    return this.#first;
  }

  /** `waitMs` only chooses a lane: a wrong one costs time, and changes no order. */
  add(task: Task, waitMs: number): void {
    task.order = this.#count++;
    task.lane = Math.round(waitMs) & (LANES - 1);
    task.next = undefined;
    const tail = this.#tails[task.lane];
    this.#tails[task.lane] = task;
    if (tail && tail.atMs <= task.atMs) tail.next = task;
    else if (this.#first && this.#first.atMs <= task.atMs) this.#heads.push(task);
    else {
      if (this.#first) this.#heads.push(this.#first);
      this.#first = task;
    }
  }

  dropFirst(): void {
    const task = this.#first!;
    const { next } = task;
    // A task that has reached the old generation would otherwise keep all that follow it from being collected young.
    task.next = undefined;
    if (!next && this.#tails[task.lane] === task) this.#tails[task.lane] = undefined;
    const rival = this.#heads.peek();
    if (next && (!rival || byTime(next, rival) < 0)) this.#first = next;
    else {
      this.#first = this.#heads.pop();
      if (next) this.#heads.push(next);
    }
  }

  /** Visits every waiting task, in no particular order. */
  forEach(visit: (task: Task) => void): void {
    for (const head of [this.#first, ...this.#heads.data]) for (let task = head; task; task = task.next) visit(task);
  }
}

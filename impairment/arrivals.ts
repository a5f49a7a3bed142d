import { type Cancel, scheduler } from "../core/scheduler.ts";
import type { Frame } from "./model/frame.ts";
import type { Path } from "./model/path.ts";

const SLOTS_PER_MS = 8;

interface Slot {
  frames: Frame[];
  /** The first frame that has not been delivered. */
  next: number;
  cancel: Cancel;
}

/**
 * Delivers the travelling frames of every link in the process. Frames that are due in the same eighth of a millisecond
 * share one task and keep the order in which they were added, so a frame costs no timer and no sorting.
 */
class Arrivals {
  readonly #slots = new Map<number, Slot>();
  #era = scheduler.era;

  add(frame: Frame): void {
    if (this.#era !== scheduler.era) this.#slots.clear();
    this.#era = scheduler.era;
    const key = Math.ceil(frame.atMs * SLOTS_PER_MS);
    const slot = this.#slots.get(key);
    if (slot) slot.frames.push(frame);
    else this.#slots.set(key, { frames: [frame], next: 0, cancel: scheduler.at(key / SLOTS_PER_MS, this.#deliver) });
  }

  discard(path: Path): void {
    for (const [key, slot] of this.#slots) {
      slot.frames = slot.frames.filter((frame, i) => i >= slot.next && frame.path !== path);
      slot.next = 0;
      if (slot.frames.length > 0) continue;
      slot.cancel();
      this.#slots.delete(key);
    }
  }

  readonly #deliver = (dueMs: number): void => {
    const key = dueMs * SLOTS_PER_MS;
    const slot = this.#slots.get(key)!;
    const nowMs = performance.now();
    try {
      while (slot.next < slot.frames.length) {
        const frame = slot.frames[slot.next++]!;
        frame.path.arrived(frame, nowMs);
        frame.deliver(frame.data);
      }
    } finally {
      // One room's handler has thrown. The other frames must still arrive.
      if (slot.next < slot.frames.length) slot.cancel = scheduler.at(dueMs, this.#deliver);
      else if (this.#slots.get(key) === slot) this.#slots.delete(key);
    }
  };
}

export const arrivals = new Arrivals();

import type { Client } from "@colyseus/core";
import { unsentBytes, writingBytes } from "../../core/colyseus/gauges.ts";
import { type Cancel, scheduler } from "../../core/scheduler.ts";

/** A client that is no further behind than this is not watched. */
const WATCHED_BYTES = 1_000_000;
/** Past this, a client must be catching up, or one that reads a trickle could fill the memory. */
const FAR_BEHIND_BYTES = 64_000_000;
const PATIENCE_S = 10;

/** The data that one client has yet to read. A room may send any amount, as long as the client keeps reading. */
export class Backlog {
  readonly #client: Client;
  readonly #giveUp: (reason: string) => void;
  #stopWatching: Cancel | undefined;
  /** The gauges as they were last read. */
  #unread = 0;
  #writing = 0;
  /** Seconds are counted by turns of a timer, so that a stall of the server is not held against the client. */
  #stuckS = 0;

  constructor(client: Client, giveUp: (reason: string) => void) {
    this.#client = client;
    this.#giveUp = giveUp;
  }

  get watched(): boolean {
    return this.#stopWatching !== undefined;
  }

  /** Call this after each write, and before it too while `watched`, so that a write cannot hide what has been read. */
  measure(): void {
    const unread = unsentBytes(this.#client);
    if (unread <= WATCHED_BYTES) return this.#stop();
    const writing = writingBytes(this.#client);
    if (unread < this.#unread || writing < this.#writing) this.#stuckS = 0;
    [this.#unread, this.#writing] = [unread, writing];
    this.#stopWatching ??= this.#watch();
  }

  #watch(): Cancel {
    let [seconds, before] = [0, Infinity];
    this.#stuckS = 0;
    return scheduler.every(1000, () => {
      this.measure();
      if (!this.#stopWatching) return;
      if (++this.#stuckS > PATIENCE_S) return this.#end(`Over 1 MB was left unread for ${PATIENCE_S} s.`);
      if (seconds++ % PATIENCE_S !== 0) return;
      if (before > FAR_BEHIND_BYTES && this.#unread > before) this.#end("Over 64 MB was unread, and it kept growing.");
      before = this.#unread;
    });
  }

  #end(reason: string): void {
    this.#stop();
    this.#giveUp(reason);
  }

  #stop(): void {
    this.#stopWatching?.();
    this.#stopWatching = undefined;
  }
}

import type { Random } from "../core/random.ts";
import { type Cancel, scheduler } from "../core/scheduler.ts";
import type { Deliver } from "./model/frame.ts";
import { type Cut, Network } from "./model/network.ts";
import type { Path } from "./model/path.ts";
import type { PathStats } from "./model/tally.ts";
import { parseLink } from "./parse.ts";
import type { Link, Profile } from "./profile.ts";

export interface LinkStats {
  up: PathStats;
  down: PathStats;
}

const NOTHING = new Uint8Array();

/** Runs one client's network by the process's clock. Both ends' taps send through one, and it outlives a reconnect. */
export class Wire {
  readonly up: Path;
  readonly down: Path;
  /** The tap's way to end its connection. */
  onCut: ((cut: Cut) => void) | undefined;
  readonly #network: Network;
  #impaired = false;
  #stopped = false;
  #armedMs = Infinity;
  #cancel: Cancel | undefined;

  constructor(random: Random) {
    this.#network = new Network(random);
    ({ up: this.up, down: this.down } = this.#network);
  }

  get profile(): Profile | undefined {
    return this.#impaired ? { ...this.#network.profile } : undefined;
  }

  get stats(): LinkStats {
    return { up: this.up.tally.stats, down: this.down.tally.stats };
  }

  /** A bad link throws before anything has changed. */
  set(link: Link): void {
    this.#network.set(parseLink(link), performance.now());
    this.#impaired = true;
    this.#arm();
  }

  clear(): void {
    this.set({});
    this.#impaired = false;
  }

  /** Counts a frame and returns true if it can go straight on, with no copy and no timer. */
  passes(path: Path, bytes: number): boolean {
    if (!path.clean || path.tally.queued > 0) return false;
    path.tally.counted(bytes);
    return true;
  }

  /** The wire keeps `data`, so it must be a copy. */
  send(path: Path, data: Uint8Array, deliver: Deliver, datagram = false): void {
    const nowMs = performance.now();
    this.#network.send(path, { data, deliver, datagram, sentMs: nowMs, atMs: nowMs, held: false, lost: false });
    // A frame that nothing delays does not wait for a timer.
    const undelayed = path.tally.queued === 1 && path.arrivalMs <= nowMs ? path.take(nowMs) : undefined;
    this.#arm();
    undelayed?.deliver(undelayed.data);
  }

  /** Runs `close` behind the frames that are on their way. */
  sendClose(path: Path, close: () => void): void {
    if (this.passes(path, 0)) close();
    else this.send(path, NOTHING, close);
  }

  discard(): void {
    this.#network.discard();
    this.#disarm();
    this.#arm();
  }

  /** Leaves no frame and no timer behind. */
  stop(): void {
    this.#stopped = true;
    this.discard();
  }

  #arm(): void {
    const { nextMs } = this.#network;
    if (nextMs >= this.#armedMs || this.#stopped) return;
    this.#cancel?.();
    this.#armedMs = nextMs;
    this.#cancel = scheduler.at(nextMs, this.#run);
  }

  #disarm(): void {
    this.#cancel?.();
    this.#cancel = undefined;
    this.#armedMs = Infinity;
  }

  readonly #run = (): void => {
    this.#cancel = undefined;
    this.#armedMs = -Infinity;
    const nowMs = performance.now();
    try {
      for (let event; !this.#stopped && (event = this.#network.poll(nowMs));) {
        if ("cause" in event) this.onCut?.(event);
        else event.deliver(event.data);
      }
    } finally {
      this.#disarm();
      this.#arm();
    }
  };
}

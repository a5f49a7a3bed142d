import type { Random } from "../core/random.ts";
import { type Cancel, scheduler } from "../core/scheduler.ts";
import { type Cut, Network } from "./model/network.ts";
import type { Pipe } from "./model/pipe.ts";
import type { PathStats } from "./model/tally.ts";
import { depart, pack, recall, type Receiver } from "./parcel.ts";
import { parseLink } from "./parse.ts";
import type { Link, Profile } from "./profile.ts";

export interface LinkStats {
  up: PathStats;
  down: PathStats;
}

const NOTHING = new Uint8Array();

/** Runs one client's network by the process's clock. Both ends' taps send through one, and it outlives a reconnect. */
export class Wire {
  readonly up: Pipe;
  readonly down: Pipe;
  /** Called when the link must end its connection, after a scripted disconnect or an overfull queue. */
  onCut: ((cut: Cut) => void) | undefined;
  /** Whether someone reads the statistics, in which case even a clean link must count its frames. */
  watched = false;
  readonly #network: Network;
  #impaired = false;
  #stopped = false;
  #armedMs = Infinity;
  #cancel: Cancel | undefined;

  constructor(random: Random) {
    this.#network = new Network(random, depart);
    ({ up: this.up, down: this.down } = this.#network);
  }

  get profile(): Profile | undefined {
    return this.#impaired ? { ...this.#network.profile } : undefined;
  }

  /** Whether frames could bypass the wire with no change in their order or timing. */
  get idle(): boolean {
    return !this.watched && this.up.idle && this.down.idle;
  }

  get stats(): LinkStats {
    return { up: this.up.stats, down: this.down.stats };
  }

  /** A bad link throws before anything has changed. */
  set(link: Link): void {
    this.#network.set(parseLink(link), performance.now());
    this.#impaired = true;
    this.#arm();
  }

  clear(): void {
    this.set({});
    this.#impaired = this.watched = false;
  }

  /** Counts a frame and returns true if it can go straight on, with no copy and no timer. */
  passes(pipe: Pipe, bytes: number): boolean {
    if (!pipe.clean || pipe.queued > 0) return false;
    pipe.counted(bytes);
    return true;
  }

  /** Sends a frame. `data` is copied, so the caller may use its buffer again. */
  send(pipe: Pipe, data: Uint8Array, to: Receiver, datagram = false): void {
    const frame = pack(pipe, data, to, datagram, performance.now());
    if (pipe.cruise(frame)) return depart(frame);
    this.#network.send(frame);
    this.#arm();
  }

  /** Runs `close` behind the frames that are on their way. */
  sendClose(pipe: Pipe, close: () => void): void {
    if (this.passes(pipe, 0)) close();
    else this.send(pipe, NOTHING, { deliver: close });
  }

  discard(): void {
    if (this.up.queued + this.down.queued > 0) recall([this.up, this.down]);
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
    this.#disarm();
    const cut = this.#network.poll(performance.now());
    // Frames past a cap are gone, so those before them must not arrive as if all were well.
    if (cut?.cause === "cap") this.discard();
    this.#arm();
    if (cut) this.onCut?.(cut);
  };
}

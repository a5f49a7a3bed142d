import type { Random } from "../../core/random.ts";
import { conditionsOf, type Direction, type Link, type Profile } from "../profile.ts";
import { type Stretch, phasesOf } from "../scenario.ts";
import type { Frame } from "./frame.ts";
import { BurstHold } from "./hold.ts";
import { type Depart, Pipe, QUEUE_CAP } from "./pipe.ts";

const WAIT_CAP = `${QUEUE_CAP.waitMs / 1000} s of waiting`;

/** Why a connection must end: a scenario said so, or a queue passed its cap. */
export type Cut = { cause: "scenario" } | { cause: "cap"; reason: string };

/** One client's network, both ways. It is pure: it is told the time, and says what happens and when to ask again. */
export class Network {
  readonly up: Pipe;
  readonly down: Pipe;
  readonly #random: Random;
  #phases: Stretch[] = [];
  #turn = 0;
  #changes = 0;
  #phaseEndMs = Infinity;
  #traceStartMs = 0;
  #holds: (BurstHold | undefined)[] = [];
  #cut: Cut | undefined;

  constructor(random: Random, depart: Depart) {
    const departWithinCap: Depart = (frame) => {
      if (frame.atMs - frame.sentMs > QUEUE_CAP.waitMs) this.#overflow(WAIT_CAP);
      else if (this.#cut?.cause !== "cap") depart(frame);
    };
    this.up = new Pipe(departWithinCap);
    this.down = new Pipe(departWithinCap);
    this.#random = random;
    this.#phases = phasesOf({});
    this.#enterPhase(0, random);
  }

  /** The profile in force. */
  get profile(): Profile {
    return this.#phase.profile;
  }

  /** When `poll` must next be called. While no frame is stalled, TCP's own events can wait for the next frame. */
  get nextMs(): number {
    if (this.#cut) return 0;
    const capMs = this.#capMs;
    if (capMs < Infinity) return Math.min(this.#wakeMs, capMs);
    return Math.min(this.#phaseEndMs, this.up.holdEndMs, this.down.holdEndMs);
  }

  set(link: Link, nowMs: number): void {
    this.#advance(nowMs);
    this.#phases = phasesOf(link);
    this.#turn = 0;
    this.up.restartDelays();
    this.down.restartDelays();
    this.#enterPhase(nowMs);
  }

  send(frame: Frame): void {
    const { pipe, sentMs } = frame;
    this.#advance(sentMs);
    const cap = pipe.capPassedBy(frame);
    if (cap) this.#overflow(`${QUEUE_CAP[cap]} ${cap}`);
    else if (this.#cut?.cause !== "cap") pipe.send(frame, sentMs);
  }

  /** Does what is due by `nowMs`, and says if the connection must end. */
  poll(nowMs: number): Cut | undefined {
    this.#advance(nowMs);
    if (this.#capMs <= nowMs) this.#overflow(WAIT_CAP);
    const cut = this.#cut;
    this.#cut = undefined;
    return cut;
  }

  /** Forgets the frames of a connection that has ended. */
  discard(): void {
    this.up.discard();
    this.down.discard();
    Pipe.connect(this.up, this.down);
    this.#cut = undefined;
  }

  get #phase(): Stretch {
    return this.#phases[this.#turn % this.#phases.length]!;
  }

  get #wakeMs(): number {
    return Math.min(this.#phaseEndMs, this.up.wakeMs, this.down.wakeMs);
  }

  get #capMs(): number {
    return Math.min(this.up.stalledSinceMs, this.down.stalledSinceMs) + QUEUE_CAP.waitMs;
  }

  /** Each event happens at its own time, so a late timer does not change the network. */
  #advance(nowMs: number): void {
    for (let atMs = this.#wakeMs; atMs <= nowMs; atMs = this.#wakeMs) {
      if (atMs === this.up.wakeMs) this.up.wake();
      else if (atMs === this.down.wakeMs) this.down.wake();
      else {
        this.#turn++;
        this.#enterPhase(atMs);
      }
    }
  }

  #enterPhase(nowMs: number, random = this.#random.fork(this.#changes++)): void {
    const { profile, forMs, fresh, outage = false, disconnect } = this.#phase;
    for (const hold of this.#holds) hold?.release(nowMs);
    this.#phaseEndMs = nowMs + forMs;
    if (fresh) this.#traceStartMs = nowMs;
    if (disconnect) this.#cut ??= { cause: "scenario" };

    const [up, down] = [conditionsOf(profile, "up"), conditionsOf(profile, "down")];
    const holdFor = (direction: Direction, { burst }: Profile): BurstHold | undefined =>
      burst?.chance ? new BurstHold(burst, random.fork(`hold/${direction}`), nowMs) : undefined;
    const upHold = holdFor("up", up);
    const downHold = profile.up?.burst || profile.down?.burst ? holdFor("down", down) : upHold;
    this.#holds = [upHold, downHold];
    const both = { outage, lasting: forMs === Infinity, traceStartMs: this.#traceStartMs };
    this.up.configure({ ...both, conditions: up, hold: upHold, random: random.fork("up") }, nowMs);
    this.down.configure({ ...both, conditions: down, hold: downHold, random: random.fork("down") }, nowMs);
    Pipe.connect(this.up, this.down);
  }

  #overflow(cap: string): void {
    this.#cut = { cause: "cap", reason: `The impaired link's queue passed its cap of ${cap}.` };
  }
}

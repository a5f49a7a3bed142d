import type { Random } from "../../core/random.ts";
import { conditionsOf, type Direction, type Link, nominalDelayMs, type Profile } from "../profile.ts";
import { type Phase, phasesOf } from "../scenario.ts";
import type { Frame } from "./frame.ts";
import { Hold } from "./hold.ts";
import { Path } from "./path.ts";

/** What one direction of one link may hold. */
export const QUEUE_CAP = { frames: 16_384, bytes: 8 * 1024 * 1024, waitMs: 120_000 } as const;

/** Why a connection must end: a scenario said so, or a queue passed its cap. */
export type Cut = { cause: "scenario" } | { cause: "cap"; reason: string };

/** One client's network, both ways. It is pure: it is told the time, and says what happens and when to ask again. */
export class Network {
  readonly up = new Path();
  readonly down = new Path();
  readonly #random: Random;
  #phases: Phase[] = [];
  #turn = 0;
  #changes = 0;
  #phaseEndMs = Infinity;
  #traceStartMs = 0;
  #holds: (Hold | undefined)[] = [];
  #cut: Cut | undefined;

  constructor(random: Random) {
    this.#random = random;
    this.#phases = phasesOf({});
    this.#enterPhase(0, random);
  }

  /** The profile in force. */
  get profile(): Profile {
    return this.#phase.profile;
  }

  /** When `poll` may next have something. */
  get nextMs(): number {
    if (this.#cut) return 0;
    return Math.min(this.#wakeMs, this.up.arrivalMs, this.down.arrivalMs, this.#capMs);
  }

  set(link: Link, nowMs: number): void {
    this.#advance(nowMs);
    this.#phases = phasesOf(link);
    this.#turn = 0;
    this.up.tally.restartDelays(nowMs);
    this.down.tally.restartDelays(nowMs);
    this.#enterPhase(nowMs);
  }

  send(path: Path, frame: Frame): void {
    this.#advance(frame.sentMs);
    if (this.#cut?.cause === "cap") return;
    const { queued, queuedBytes } = path.tally;
    if (queued >= QUEUE_CAP.frames) this.#overflow(`${QUEUE_CAP.frames} frames`);
    else if (queuedBytes + frame.data.length > QUEUE_CAP.bytes) this.#overflow(`${QUEUE_CAP.bytes} bytes`);
    else path.send(frame, frame.sentMs);
  }

  /** The next thing that has happened by `nowMs`: a frame has arrived, or the connection must end. */
  poll(nowMs: number): Frame | Cut | undefined {
    this.#advance(nowMs);
    if (this.#capMs <= nowMs) this.#overflow(`${QUEUE_CAP.waitMs / 1000} s of waiting`);
    const cut = this.#cut;
    this.#cut = undefined;
    if (cut) return cut;
    const first = this.up.arrivalMs <= this.down.arrivalMs ? this.up : this.down;
    return first.arrivalMs <= nowMs ? first.take(nowMs) : undefined;
  }

  /** Forgets the frames of a connection that has ended. */
  discard(): void {
    this.up.discard();
    this.down.discard();
    this.#cut = undefined;
  }

  get #phase(): Phase {
    return this.#phases[this.#turn % this.#phases.length]!;
  }

  get #wakeMs(): number {
    return Math.min(this.#phaseEndMs, this.up.wakeMs, this.down.wakeMs);
  }

  get #capMs(): number {
    return Math.min(this.up.oldestSentMs, this.down.oldestSentMs) + QUEUE_CAP.waitMs;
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
    const holdFor = (direction: Direction, { burst }: Profile): Hold | undefined =>
      burst?.chance ? new Hold(burst, random.fork(`hold/${direction}`), nowMs) : undefined;
    const upHold = holdFor("up", up);
    const downHold = profile.up?.burst || profile.down?.burst ? holdFor("down", down) : upHold;
    this.#holds = [upHold, downHold];
    const both = { outage, roundTripMs: nominalDelayMs(up) + nominalDelayMs(down), traceStartMs: this.#traceStartMs };
    this.up.configure({ ...both, conditions: up, hold: upHold, random: random.fork("up") }, nowMs);
    this.down.configure({ ...both, conditions: down, hold: downHold, random: random.fork("down") }, nowMs);
  }

  #overflow(cap: string): void {
    this.discard();
    this.#cut = { cause: "cap", reason: `The impaired link's queue passed its cap of ${cap}.` };
  }
}

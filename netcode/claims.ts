import { Random } from "../core/random.ts";

/** What the server has measured of one player's link. */
export interface Contender {
  seat: number;
  rttMs: number;
  /** How much later than usual a message on this link may be. */
  slackMs: number;
}

export interface ClaimRules {
  rounds: number;
  /** The longest that a round's first claim waits for a better one. */
  capMs: number;
  /** No quicker reaction is believed. */
  quickestMs: number;
  /** When the server announced the contest, and when it told clients to show the first round. */
  announcedMs: number;
  opensAtMs: number;
  /** Draws the lots that break ties. */
  seed: number;
}

export interface Win {
  /** From 0. */
  round: number;
  seat: number;
  reactionMs: number;
}

/** Only `accepted` can win. `repeated` and `too-late` happen to honest players; the other two do not. */
export type Ruling = "accepted" | "repeated" | "too-late" | "not-shown" | "too-quick";

/** Server times. A seat's "start" is when a claim with no reaction at all would have arrived from it. */
class Round {
  /** When the round before was settled, which moves everyone on. */
  announcedMs = Infinity;
  /** The starts of those who moved on by themselves. */
  readonly startsMs = new Map<number, number>();
  readonly answered = new Set<number>();
  /** Seats that reported an impossible time. The server times their next claim itself. */
  readonly doubted = new Set<number>();
  best: (Win & { rank: number }) | undefined;
  firstClaimMs = Infinity;
}

/**
 * Fair claims: each round goes to the shortest reaction, measured from when each player was shown it. A player is shown
 * the next round as soon as they answer this one, so several rounds can await their verdicts while play goes on.
 */
export class Claims {
  /** How many rounds have a winner. */
  settled = 0;
  readonly #rounds = new Map<number, Round>();

  constructor(readonly rules: ClaimRules) {
    this.#round(0).announcedMs = rules.announcedMs;
  }

  /** Whether a claim awaits its verdict. */
  get pending(): boolean {
    return this.markMs(this.settled) !== undefined;
  }

  /** The reaction to beat in a round that is not settled. */
  markMs(round: number): number | undefined {
    return this.#rounds.get(round)?.best?.reactionMs;
  }

  /** `rivalled` is false for a player who is alone, whose time does not matter. */
  claim(contender: Contender, index: number, reportedMs: number, nowMs: number, rivalled = true): Ruling {
    const { seat, slackMs } = contender;
    const { rounds, quickestMs, seed } = this.rules;
    if (index < this.settled) return "too-late";
    const round = index < rounds ? this.#rounds.get(index) : undefined;
    if (!round || this.#startMs(contender, index) === Infinity) return "not-shown";
    if (round.answered.has(seat)) return "repeated";
    const measuredMs = nowMs - this.#startMs(contender, index);
    const reactionMs = round.doubted.has(seat) ? Math.max(reportedMs, measuredMs) : reportedMs;
    if (reactionMs < quickestMs || (rivalled && reactionMs < measuredMs - slackMs)) {
      round.doubted.add(seat);
      return "too-quick";
    }
    // Screens with one frame rate often tie. A lot decides, or the quicker link would.
    const rank = Math.round(reactionMs) + new Random(`${seed}/${index}/${seat}`).uniform();
    if (rank < (round.best?.rank ?? Infinity)) round.best = { round: index, seat, reactionMs, rank };
    round.firstClaimMs = Math.min(round.firstClaimMs, nowMs);
    this.pass(seat, index, nowMs);
    return "accepted";
  }

  /** The seat has seen that it cannot beat the mark, and has moved on. */
  pass(seat: number, index: number, nowMs: number): void {
    if (index >= this.settled && this.markMs(index) === undefined) return;
    this.#rounds.get(index)?.answered.add(seat);
    if (index + 1 < this.settled) return;
    const { startsMs } = this.#round(index + 1);
    if (!startsMs.has(seat)) startsMs.set(seat, nowMs);
  }

  /** Returns the rounds, in order, whose marks none of `contenders` can still beat. */
  settle(contenders: Contender[], nowMs: number): Win[] {
    const wins: Win[] = [];
    for (;;) {
      const { best, answered, firstClaimMs } = this.#round(this.settled);
      if (!best) return wins;
      const { rank, ...win } = best;
      const mayBeat = (other: Contender): boolean =>
        !answered.has(other.seat) && nowMs < this.#startMs(other, win.round) + rank + other.slackMs;
      if (nowMs < firstClaimMs + this.rules.capMs && contenders.some(mayBeat)) return wins;
      wins.push(win);
      this.#rounds.delete(this.settled++);
      this.#round(this.settled).announcedMs = nowMs;
    }
  }

  #startMs({ seat, rttMs }: Contender, index: number): number {
    const { announcedMs, startsMs } = this.#round(index);
    if (index === 0) return Math.max(announcedMs + rttMs, this.rules.opensAtMs + rttMs / 2);
    return Math.min(startsMs.get(seat) ?? Infinity, announcedMs + rttMs);
  }

  #round(index: number): Round {
    let round = this.#rounds.get(index);
    if (!round) this.#rounds.set(index, (round = new Round()));
    return round;
  }
}

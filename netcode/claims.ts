import { Random } from "../core/random.ts";
import { clamp } from "../schema/vector.ts";
import { SILENT_MS } from "./link.ts";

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
  /** The round, counted from 0. */
  round: number;
  seat: number;
  reactionMs: number;
}

/** Only `accepted` can win. `repeated` and `too-late` happen to honest players; the other two do not. */
export type Ruling = "accepted" | "repeated" | "too-late" | "not-shown" | "too-quick";

/** These are server times. A seat's "start" is when a claim with no reaction at all would have arrived from it. */
class Round {
  /** When the round before was settled, which moves everyone on. */
  announcedMs = Infinity;
  /** When each seat's word came that it has reached this round. */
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
export class ContestJudge {
  /** How many rounds have a winner. */
  settled = 0;
  readonly #rounds = new Map<number, Round>();

  #opensAtMs: number;

  constructor(readonly rules: ClaimRules) {
    this.#opensAtMs = rules.opensAtMs;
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

  /** The seat that set the mark. */
  leader(round: number): number | undefined {
    return this.#rounds.get(round)?.best?.seat;
  }

  /** Whether a seat is done with every round before this one. After a refused claim it is not. */
  reached(seat: number, round: number): boolean {
    return round <= this.settled || this.#rounds.get(round)?.startsMs.has(seat) === true;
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

  /** The seat has heard of the contest. A stall on its way down shows as this word coming late. */
  hear(seat: number, nowMs: number): void {
    this.#start(seat, 0, nowMs);
  }

  /** The server did not run for the `stalledMs` up to `nowMs`. That time is not counted against anyone. */
  excuse(stalledMs: number, nowMs: number): void {
    this.#opensAtMs += clamp(nowMs - this.#opensAtMs, 0, stalledMs);
    for (const round of this.#rounds.values()) {
      round.announcedMs += stalledMs;
      round.firstClaimMs += stalledMs;
      for (const [seat, startMs] of round.startsMs) round.startsMs.set(seat, startMs + stalledMs);
    }
  }

  /** The seat has seen that it cannot beat the best reaction so far, and has moved on. */
  pass(seat: number, index: number, nowMs: number): void {
    if (index >= this.settled && this.markMs(index) === undefined) return;
    this.#rounds.get(index)?.answered.add(seat);
    this.#start(seat, index + 1, nowMs);
  }

  /** Returns the rounds, in order, whose best reactions none of `contenders` can still beat. */
  settle(contenders: Contender[], nowMs: number): Win[] {
    const wins: Win[] = [];
    for (;;) {
      const { best, answered, firstClaimMs, startsMs } = this.#round(this.settled);
      if (!best) return wins;
      const { rank, ...win } = best;
      const mayBeat = (other: Contender): boolean => {
        // A seat that has not said that it has the round may be behind a stall on the way down.
        const stallMs = startsMs.has(other.seat) ? 0 : SILENT_MS;
        return !answered.has(other.seat) && nowMs < this.#startMs(other, win.round) + rank + other.slackMs + stallMs;
      };
      if (nowMs < firstClaimMs + this.rules.capMs && contenders.some(mayBeat)) return wins;
      wins.push(win);
      this.#rounds.delete(this.settled++);
      this.#round(this.settled).announcedMs = nowMs;
    }
  }

  #start(seat: number, index: number, nowMs: number): void {
    if (index < this.settled) return;
    const { startsMs } = this.#round(index);
    if (!startsMs.has(seat)) startsMs.set(seat, nowMs);
  }

  #startMs({ seat, rttMs }: Contender, index: number): number {
    const { announcedMs, startsMs } = this.#round(index);
    const startMs = startsMs.get(seat) ?? announcedMs + rttMs;
    return index === 0 ? Math.max(startMs, this.#opensAtMs + rttMs / 2) : startMs;
  }

  #round(index: number): Round {
    let round = this.#rounds.get(index);
    if (!round) this.#rounds.set(index, (round = new Round()));
    return round;
  }
}

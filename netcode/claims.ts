import { Random } from "../core/random.ts";
import { clamp } from "../schema/vector.ts";
import { LONGEST_WAIT_MS, SILENT_MS } from "./link.ts";
import { HOLD_MS, judgedMs } from "./right-of-way.ts";

/** What the server has measured of one player's link. */
export interface Contender {
  seat: number;
  rttMs: number;
  /** How much later than usual a message on this link may be. */
  slackMs: number;
  /** The client is known to follow contests, so a missing word from it points to a stall. */
  follows?: boolean;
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
  /** The time by which the player was judged. With the right of way, it runs only until their announcement. */
  reactionMs: number;
}

/** One seat's time in a round. */
export interface Bid extends Win {
  /** The lowest is the best. */
  rank: number;
  /** When the seat's announcement came, while it has yet to arrive. */
  foreseenMs?: number;
}

/** Only `accepted` can win. `repeated` and `too-late` happen to honest players; the other two do not. */
export type Ruling = "accepted" | "repeated" | "too-late" | "not-shown" | "too-quick";

/** These are server times. A seat's "start" is when a claim with no reaction at all would have arrived from it. */
class Round {
  /** When the round before was settled, which moves everyone on. */
  announcedMs = Infinity;
  /** When each seat's word came that it has reached this round. */
  readonly startsMs = new Map<number, number>();
  readonly bids = new Map<number, Bid>();
  /** Seats that have moved on. */
  readonly passed = new Set<number>();
  /** Seats that have announced their arrival, which each may do once. */
  readonly foreseers = new Set<number>();
  /** Seats that reported an impossible time. The server times their next claim itself. */
  readonly doubted = new Set<number>();
  firstClaimMs = Infinity;

  get best(): Bid | undefined {
    let best: Bid | undefined;
    for (const bid of this.bids.values()) if (bid.rank < (best?.rank ?? Infinity)) best = bid;
    return best;
  }

  /** Takes away a seat's unused right of way. If that leaves the round open, those who gave way will come back. */
  lapse(seat: number): void {
    if (this.bids.get(seat)?.foreseenMs !== undefined) this.bids.delete(seat);
    if (this.bids.size === 0) this.passed.clear();
  }
}

/**
 * Fair claims: each round goes to the shortest reaction, measured from when each player was shown it. A player is shown
 * the next round as soon as they answer this one, so several rounds can await their verdicts while play goes on.
 */
export class ContestJudge {
  /** How many rounds are over. */
  settled = 0;
  readonly #rounds = new Map<number, Round>();
  /** Since when each seat has owed the word that it has reached a round. */
  readonly #owedMs = new Map<number, number>();
  #opensAtMs: number;

  constructor(readonly rules: ClaimRules) {
    this.#opensAtMs = rules.opensAtMs;
    this.#round(0).announcedMs = rules.announcedMs;
  }

  /** The time to beat in each round that has one and is not settled. */
  get marks(): Bid[] {
    const marks: Bid[] = [];
    for (const { best } of this.#rounds.values()) if (best) marks.push(best);
    return marks;
  }

  /** Whether a seat is done with every round before this one. After a refused claim it is not. */
  reached(seat: number, round: number): boolean {
    return round <= this.settled || this.#rounds.get(round)?.startsMs.has(seat) === true;
  }

  /** `rivalled` is false for a player who is alone, whose time does not matter. */
  claim(contender: Contender, index: number, reportedMs: number, nowMs: number, rivalled = true): Ruling {
    const { seat } = contender;
    const timed = this.#time(contender, index, reportedMs, nowMs, rivalled, this.rules.quickestMs);
    if (typeof timed === "string") return timed;
    const round = this.#round(index);
    round.bids.set(seat, this.#bid(seat, index, judgedMs(timed, round.bids.get(seat)?.reactionMs)));
    round.firstClaimMs = Math.min(round.firstClaimMs, nowMs);
    this.pass(seat, index, nowMs);
    return "accepted";
  }

  /** The seat is about to arrive. If it claims in time, it is judged by `reportedMs`. */
  foresee(contender: Contender, index: number, reportedMs: number, nowMs: number): Ruling {
    const { seat } = contender;
    const timed = this.#time(contender, index, reportedMs, nowMs, true, 0);
    if (typeof timed === "string") return timed;
    const { foreseers, bids } = this.#round(index);
    if (foreseers.has(seat)) return "repeated";
    foreseers.add(seat);
    bids.set(seat, { ...this.#bid(seat, index, timed), foreseenMs: nowMs });
    return "accepted";
  }

  /** The seat has heard of the contest. A stall on its way down shows as this word coming late. */
  hear(seat: number, nowMs: number): void {
    this.#start(seat, 0, nowMs);
  }

  /** The server did not run for the `stalledMs` up to `nowMs`. That time is not counted against anyone. */
  excuse(stalledMs: number, nowMs: number): void {
    this.#opensAtMs += clamp(nowMs - this.#opensAtMs, 0, stalledMs);
    for (const [seat, owedMs] of this.#owedMs) this.#owedMs.set(seat, owedMs + stalledMs);
    for (const round of this.#rounds.values()) {
      round.announcedMs += stalledMs;
      round.firstClaimMs += stalledMs;
      for (const [seat, startMs] of round.startsMs) round.startsMs.set(seat, startMs + stalledMs);
      for (const bid of round.bids.values()) if (bid.foreseenMs !== undefined) bid.foreseenMs += stalledMs;
    }
  }

  /** The seat has seen that it cannot beat the best reaction so far, and has moved on. */
  pass(seat: number, index: number, nowMs: number): void {
    const round = this.#rounds.get(index);
    // A seat may have given way just as the right of way lapsed.
    if (index >= this.settled && !round?.best && !round?.foreseers.size) return;
    round?.passed.add(seat);
    round?.lapse(seat);
    this.#start(seat, index + 1, nowMs);
  }

  /**
   * Returns the rounds, in order, whose best reactions none of `contenders` can still beat. Once the contest is
   * `closed` no more claims can come, so nobody is waited for, and a round that nobody got is skipped.
   */
  settle(contenders: Contender[], nowMs: number, closed = false): Win[] {
    for (const round of this.#rounds.values())
      for (const { seat, foreseenMs = Infinity } of round.bids.values()) {
        const holder = contenders.find((other) => other.seat === seat);
        if (!holder || nowMs > foreseenMs + HOLD_MS + holder.slackMs) round.lapse(seat);
      }
    const wins: Win[] = [];
    for (;;) {
      const { best, firstClaimMs } = this.#round(this.settled);
      if (best) {
        const { rank: _rank, foreseenMs, ...win } = best;
        if (foreseenMs !== undefined) return wins;
        const waits = !closed && nowMs < firstClaimMs + this.rules.capMs;
        if (waits && contenders.some((other) => this.#mayBeat(other, best, nowMs))) return wins;
        wins.push(win);
      } else if (!closed || this.marks.length === 0) return wins;
      this.#rounds.delete(this.settled++);
      this.#round(this.settled).announcedMs = nowMs;
    }
  }

  /** The reaction that the server believes, or why there is none. */
  #time(
    contender: Contender,
    index: number,
    reportedMs: number,
    nowMs: number,
    rivalled: boolean,
    quickestMs: number,
  ): number | Ruling {
    const { seat, slackMs } = contender;
    if (index < this.settled) return "too-late";
    const round = index < this.rules.rounds ? this.#rounds.get(index) : undefined;
    if (!round || this.#startMs(contender, index) === Infinity) return "not-shown";
    const bid = round.bids.get(seat);
    if (bid && bid.foreseenMs === undefined) return "repeated";
    const measuredMs = nowMs - this.#startMs(contender, index);
    const reactionMs = round.doubted.has(seat) ? Math.max(reportedMs, measuredMs) : reportedMs;
    if (reactionMs >= quickestMs && (!rivalled || reactionMs >= measuredMs - slackMs)) return reactionMs;
    round.doubted.add(seat);
    return "too-quick";
  }

  #bid(seat: number, round: number, reactionMs: number): Bid {
    // Screens with one frame rate often tie. A lot decides, or the quicker link would.
    const lot = new Random(`${this.rules.seed}/${round}/${seat}`).uniform();
    return { round, seat, reactionMs, rank: Math.round(reactionMs) + lot };
  }

  #mayBeat(other: Contender, { round, rank }: Bid, nowMs: number): boolean {
    const { seat, slackMs, follows } = other;
    const { bids, passed, startsMs } = this.#round(round);
    if (bids.has(seat) || passed.has(seat)) return false;
    const startMs = this.#startMs(other, round);
    if (startsMs.has(seat)) return nowMs < startMs + rank + slackMs;
    // A seat that has not said that it has the round may be behind a stall on the way down. The long wait is counted
    // from the first word that it owes, so a seat that never answers costs the others that wait only once.
    if (!this.#owedMs.has(seat)) this.#owedMs.set(seat, startMs);
    const latestMs = Math.max(startMs + SILENT_MS, follows ? this.#owedMs.get(seat)! + LONGEST_WAIT_MS : 0);
    return nowMs < latestMs + rank + slackMs;
  }

  #start(seat: number, index: number, nowMs: number): void {
    if (index < this.settled) return;
    this.#owedMs.delete(seat);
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

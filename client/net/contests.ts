import { check, rule } from "../../core/check.ts";
import { Teardown } from "../../core/events.ts";
import type { Win } from "../../netcode/claims.ts";
import { earlyVerdict, sharesPlaces, TIE_MS } from "../../netcode/early-verdict.ts";
import { headStartMs } from "../../netcode/policies/equalising.ts";
import { linksOf, schemeOf } from "../../netcode/policies/links.ts";
import { ANSWER, type Answer, type ContestState, HEARD, SHOWN, type Shown } from "../../schema/contest.ts";
import { checkSession } from "./misuse.ts";
import type { Session } from "./session.ts";

const isId = rule((value) => typeof value === "string", "give the text that the room gave to sync.open");

/** How far one player has got in one contest. */
class Progress {
  round = 0;
  /** When each round that is not settled was first shown. */
  readonly shownMs = new Map<number, number>();
  /** The reaction that this player has claimed in each round that is not settled. */
  readonly claimed = new Map<number, number>();
  /** The round that the others have been told that this player is in. */
  told: number | undefined;
  /** The last count of settled rounds, and when it was heard. */
  news = { settled: 0, heardMs: -Infinity };

  constructor(readonly serial: number) {}
}

/** A client's end of `SyncPlugin`'s contests. Call its methods between `session.begin` and `session.end`. */
export class Contests {
  readonly #teardown = new Teardown();
  readonly #progress = new Map<string, Progress>();
  #resumed = false;
  /** The first frame after the last reconnect. */
  #resumedMs = NaN;
  /** The newest contest that the server has been told that this client knows of. */
  #heardSerial = 0;

  constructor(readonly session: Session) {
    checkSession("Contests", session);
    this.#teardown.add(
      session.on("refused", ({ body }) => body !== undefined && this.#takeBack(body)),
      session.on("resumed", () => {
        for (const id of this.#progress.keys()) this.#takeBack(id);
        this.#resumed = true;
        this.#heardSerial = 0;
        this.#acknowledge();
      }),
      session.on("patch", () => {
        for (const id of this.#progress.keys()) if (!session.shared.contests.has(id)) this.#progress.delete(id);
        this.#acknowledge();
      }),
      session.on("rewound", (byMs) => {
        for (const progress of this.#progress.values()) {
          const { shownMs, news } = progress;
          progress.told = undefined;
          for (const [round, atMs] of shownMs) shownMs.set(round, atMs - byMs);
          news.heardMs -= byMs;
        }
      }),
      session.on("disposed", () => this.dispose()),
    );
    this.#acknowledge();
  }

  /** Stops following the contests. Disposing of the session does this too. */
  dispose(): void {
    this.#teardown.run();
  }

  /**
   * The round to show in this frame, from 0, or undefined if there is none. Call it in every frame: a player's reaction
   * is timed from the first that returns the round.
   */
  round(id: string): number | undefined {
    check("contest id", isId, id);
    const { session } = this;
    const { nowMs, shared } = session;
    if (this.#resumed) [this.#resumed, this.#resumedMs] = [false, nowMs];
    const state = shared.contests.get(id);
    if (!state || nowMs < state.opensAtMs || (state.closesAtMs > 0 && nowMs >= state.closesAtMs)) return undefined;
    let progress = this.#progress.get(id);
    if (progress?.serial !== state.serial) this.#progress.set(id, (progress = new Progress(state.serial)));
    this.#follow(id, state, progress);
    const { round, shownMs, claimed } = progress;
    if (round >= state.rounds || (!state.fair && claimed.has(round))) return undefined;
    if (!shownMs.has(round)) {
      // The server times a player who was away from when they could have seen the round.
      const away = (session.stepMs === Infinity || nowMs === this.#resumedMs) && round === state.settled;
      shownMs.set(round, away ? Math.min(nowMs, state.sinceMs + session.link.rttMs / 2) : nowMs);
    }
    if (progress.told !== round && this.#entered(state) && sharesPlaces(shared, state)) {
      progress.told = round;
      session.outbox.send(SHOWN, { id, serial: state.serial, round, shownMs: shownMs.get(round)! } satisfies Shown);
    }
    return round;
  }

  /**
   * The player has got what `round` last returned. In a fair contest the next round follows at once. Returns the
   * reaction that is claimed, in ms, or undefined if there was nothing to claim.
   */
  claim(id: string): number | undefined {
    const { nowMs, shared } = this.session;
    const [state, progress] = [shared.contests.get(id), this.#progress.get(id)];
    const shownMs = progress?.shownMs.get(progress.round);
    if (!state || !progress || shownMs === undefined || !this.#entered(state)) return undefined;
    if (progress.claimed.has(progress.round)) return undefined;
    this.#answer(id, progress, nowMs - shownMs);
    progress.claimed.set(progress.round, nowMs - shownMs);
    if (state.fair) progress.round++;
    return nowMs - shownMs;
  }

  /** How many of one's own claims await the server's word. */
  pending(id: string): number {
    return this.#pending(id).length;
  }

  /**
   * The pending claims whose outcome is already clear, each with the seat and reaction that lead its round: one's own if
   * it is won. Show these at once, and keep the score by the server's word, which can still refuse a claim.
   */
  earlyVerdicts(id: string): Win[] {
    const { session } = this;
    const [pending, state] = [this.#pending(id), session.shared.contests.get(id)];
    if (!state?.fair) return [];
    const heardMs = (seat: number): number => session.source(seat).timeline.newestMs;
    return pending.flatMap((claim) => earlyVerdict(session.shared, state, claim, heardMs) ?? []);
  }

  #pending(id: string): Win[] {
    check("contest id", isId, id);
    const { seat, shared } = this.session;
    const { settled = 0, serial } = shared.contests.get(id) ?? {};
    const progress = this.#progress.get(id);
    if (!progress || progress.serial !== serial) return [];
    return [...progress.claimed].flatMap(([round, reactionMs]) => (round < settled ? [] : { round, seat, reactionMs }));
  }

  #acknowledge(): void {
    const { room, shared, seat } = this.session;
    let newest = 0;
    shared.contests.forEach(({ serial, fair }) => fair && (newest = Math.max(newest, serial)));
    if (newest <= this.#heardSerial || seat === 0 || !room.connection.isOpen) return;
    this.#heardSerial = newest;
    room.send(HEARD, newest);
  }

  #follow(id: string, state: ContestState, progress: Progress): void {
    const { nowMs, shared, seat } = this.session;
    const { settled, fair, marks } = state;
    if (progress.news.settled !== settled) progress.news = { settled, heardMs: nowMs };
    const waitMs = !fair && schemeOf(shared).delaysVerdicts ? headStartMs(linksOf(shared, seat)) : 0;
    if (progress.round < settled && nowMs >= progress.news.heardMs + waitMs) {
      progress.round = settled - 1;
      if (fair && this.#entered(state)) this.#answer(id, progress);
      progress.round = settled;
    }
    for (const rounds of [progress.shownMs, progress.claimed])
      for (const round of rounds.keys()) if (round < Math.min(settled, progress.round)) rounds.delete(round);
    const spentMs = nowMs - (progress.shownMs.get(progress.round) ?? nowMs);
    if (!fair || spentMs <= (marks.get(String(progress.round)) ?? Infinity) + TIE_MS) return;
    if (this.#entered(state)) this.#answer(id, progress);
    progress.round++;
  }

  #entered({ seats }: ContestState): boolean {
    const { seat } = this.session;
    return seat !== 0 && (seats.length === 0 || seats.includes(seat));
  }

  #answer(id: string, { serial, round }: Progress, reactionMs?: number): void {
    const answer: Answer = { id, serial, round, ...(reactionMs !== undefined && { reactionMs }) };
    this.session.outbox.send(ANSWER, answer);
  }

  /** A claim was refused or lost: goes back to the first round that nobody is known to have got. */
  #takeBack(id: string): void {
    const [state, progress] = [this.session.shared.contests.get(id), this.#progress.get(id)];
    if (!state || !progress) return;
    let open = state.settled;
    while (state.marks.has(String(open))) open++;
    progress.round = Math.min(progress.round, open);
    progress.told = undefined;
    for (const round of progress.claimed.keys()) if (round >= open) progress.claimed.delete(round);
  }
}

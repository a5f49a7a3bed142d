import { check, rule } from "../../core/check.ts";
import { Teardown } from "../../core/events.ts";
import type { Win } from "../../netcode/claims.ts";
import { earlyVerdict, sharesPlaces, TIE_MS } from "../../netcode/early-verdict.ts";
import { headStartMs } from "../../netcode/policies/equalising.ts";
import { linksOf, schemeOf } from "../../netcode/policies/links.ts";
import { judgedMs, leadMs } from "../../netcode/right-of-way.ts";
import { ANSWER, type Answer, type ContestState, HEARD, SHOWN, type Shown } from "../../schema/contest.ts";
import { checkSession } from "./misuse.ts";
import type { Session } from "./session.ts";

const isId = rule((value) => typeof value === "string", "give the text that the room gave to sync.open");
const isWait = rule((value) => typeof value === "number" && value >= 0, "give milliseconds from 0, or Infinity");

/** How far one player has got in one contest. */
class Progress {
  round = 0;
  /** The round to go on to after this one, if the player has come back to it. */
  resumeAt = 0;
  /** When each round that is not settled was first shown. */
  readonly shownMs = new Map<number, number>();
  /** The reaction that this player has claimed in each round that is not settled. */
  readonly claimed = new Map<number, number>();
  /** The player's time as they announced their arrival, by round. It is `Infinity` once that is known to be void. */
  readonly announced = new Map<number, number>();
  /** The rounds that this player left to a rival's right of way, and whether they have come back to each. */
  readonly gaveWay = new Map<number, boolean>();
  /** The round that the others have been told that this player is in. */
  told: number | undefined;
  /** The last count of settled rounds, and when it was heard. */
  news = { settled: 0, heardMs: -Infinity };

  constructor(readonly serial: number) {}

  /** The time by which the player would be judged if they arrived now. */
  judgedMs(nowMs: number): number {
    return judgedMs(nowMs - (this.shownMs.get(this.round) ?? nowMs), this.announced.get(this.round));
  }

  moveOn(): void {
    this.round = Math.max(this.round + 1, this.resumeAt);
  }
}

/** A client's end of `SyncPlugin`'s contests. Call its methods between `session.begin` and `session.end`. */
export class Contests {
  readonly #teardown = new Teardown();
  readonly #progress = new Map<string, Progress>();
  #resumed = false;
  /** The first frame after the last reconnect. */
  #resumedMs = NaN;
  /** The newest contest that the server has been told that this client knows of. */
  #heardSerial = -1;

  constructor(readonly session: Session) {
    checkSession("Contests", session);
    this.#teardown.add(
      session.on("refused", ({ body }) => body !== undefined && this.#takeBack(body)),
      session.on("resumed", () => {
        for (const id of this.#progress.keys()) this.#takeBack(id);
        this.#resumed = true;
        this.#heardSerial = -1;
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
   * reaction by which the player is judged, in ms, or undefined if there was nothing to claim.
   */
  claim(id: string): number | undefined {
    const { state, progress, spentMs } = this.#claimable(id) ?? {};
    if (!state || !progress) return undefined;
    const reactionMs = progress.judgedMs(this.session.nowMs);
    this.#answer(id, progress, { reactionMs: spentMs });
    progress.claimed.set(progress.round, reactionMs);
    if (state.fair) progress.moveOn();
    return reactionMs;
  }

  /**
   * The player will get what `round` last returned in about `inMs`, which `arrivalMs` can work out. Call it in each
   * frame in which they are well within what the room's `near` allows. On slow links it asks for the
   * right of way (docs/sync.md#right-of-way), and otherwise it does nothing.
   */
  approach(id: string, inMs: number): void {
    check("inMs", isWait, inMs);
    const { state, progress, spentMs } = this.#claimable(id) ?? {};
    if (!state || !progress || progress.announced.has(progress.round)) return;
    if (inMs >= leadMs(this.session.shared, state)) return;
    progress.announced.set(progress.round, spentMs!);
    this.#answer(id, progress, { reactionMs: spentMs, foreseen: true });
  }

  /** The rounds that this player has left to a rival who has yet to arrive. Show them as that seat's, and not as won. */
  givenWay(id: string): Pick<Win, "round" | "seat">[] {
    const { state, progress } = this.#current(id) ?? {};
    if (!state || !progress) return [];
    return [...progress.gaveWay].flatMap(([round, back]) =>
      !back && state.foreseen.has(String(round)) ? { round, seat: state.leaders.get(String(round))! } : [],
    );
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
    const { state, progress } = this.#current(id) ?? {};
    if (!state?.fair || !progress) return [];
    const heardMs = (seat: number): number => session.source(seat).timeline.newestMs;
    // After a lapse, a rival who is known to have moved on may be on the way back.
    const lapsed = ({ round, reactionMs }: Win): boolean =>
      progress.gaveWay.has(round) || (progress.announced.get(round) ?? reactionMs) !== reactionMs;
    return this.#pending(id).flatMap((claim) => {
      const verdict = earlyVerdict(session.shared, state, claim, heardMs);
      return !verdict || (verdict.seat === session.seat && lapsed(claim)) ? [] : verdict;
    });
  }

  #current(id: string): { state: ContestState; progress: Progress } | undefined {
    check("contest id", isId, id);
    const [state, progress] = [this.session.shared.contests.get(id), this.#progress.get(id)];
    return state && progress?.serial === state.serial ? { state, progress } : undefined;
  }

  /** The contest, if the player is being shown a round that they may claim, and for how long they have been. */
  #claimable(id: string): { state: ContestState; progress: Progress; spentMs: number } | undefined {
    const current = this.#current(id);
    if (!current || !this.#entered(current.state)) return undefined;
    const { round, shownMs, claimed } = current.progress;
    if (!shownMs.has(round) || claimed.has(round)) return undefined;
    return { ...current, spentMs: this.session.nowMs - shownMs.get(round)! };
  }

  #pending(id: string): Win[] {
    const { state, progress } = this.#current(id) ?? {};
    if (!state || !progress) return [];
    const { seat } = this.session;
    return [...progress.claimed].flatMap(([round, reactionMs]) =>
      round < state.settled ? [] : { round, seat, reactionMs },
    );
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
    const { settled, fair } = state;
    if (progress.news.settled !== settled) progress.news = { settled, heardMs: nowMs };
    const waitMs = !fair && schemeOf(shared).delaysVerdicts ? headStartMs(linksOf(shared, seat)) : 0;
    if (progress.round < settled && nowMs >= progress.news.heardMs + waitMs) {
      progress.round = settled - 1;
      if (fair && this.#entered(state)) this.#answer(id, progress);
      progress.moveOn();
    }
    for (const rounds of [progress.shownMs, progress.claimed, progress.announced, progress.gaveWay])
      for (const round of rounds.keys()) if (round < Math.min(settled, progress.round)) rounds.delete(round);
    if (!fair) return;
    this.#passIfBeaten(id, state, progress);
    this.#goBackIfLapsed(state, progress);
  }

  #passIfBeaten(id: string, state: ContestState, progress: Progress): void {
    const { nowMs, seat } = this.session;
    const key = String(progress.round);
    const [entered, foreseen] = [this.#entered(state), state.foreseen.has(key)];
    // A watcher stays to see the arrival, and a holder goes on to make it.
    if (foreseen && (!entered || state.leaders.get(key) === seat)) return;
    if (progress.judgedMs(nowMs) <= (state.marks.get(key) ?? Infinity) + TIE_MS) return;
    if (entered) this.#answer(id, progress);
    if (foreseen) progress.gaveWay.set(progress.round, false);
    if (progress.announced.has(progress.round)) progress.announced.set(progress.round, Infinity);
    progress.moveOn();
  }

  /** Goes back to a round whose right of way has lapsed. It waits for the end of the present one, so as not to spoil it. */
  #goBackIfLapsed({ marks, rounds }: ContestState, progress: Progress): void {
    const { round, shownMs, gaveWay, claimed } = progress;
    if (shownMs.has(round) && round < rounds) return;
    const open = [...gaveWay.keys()].find((left) => left < round && !marks.has(String(left)) && !claimed.has(left));
    if (open === undefined) return;
    // The server times the next round from the last answer, so its clock runs meanwhile.
    shownMs.set(round, this.session.nowMs);
    gaveWay.set(open, true);
    [progress.round, progress.resumeAt] = [open, round];
  }

  #entered({ seats }: ContestState): boolean {
    const { seat } = this.session;
    return seat !== 0 && (seats.length === 0 || seats.includes(seat));
  }

  #answer(id: string, { serial, round }: Progress, timed?: Pick<Answer, "reactionMs" | "foreseen">): void {
    this.session.outbox.send(ANSWER, { id, serial, round, ...timed } satisfies Answer);
  }

  /** A claim was refused or lost: goes back to the first round that nobody is known to have got. */
  #takeBack(id: string): void {
    const [state, progress] = [this.session.shared.contests.get(id), this.#progress.get(id)];
    if (!state || !progress) return;
    let open = state.settled;
    while (state.marks.has(String(open)) && !state.foreseen.has(String(open))) open++;
    progress.round = Math.min(progress.round, open);
    [progress.told, progress.resumeAt] = [undefined, 0];
    for (const round of progress.announced.keys()) if (round >= open) progress.announced.set(round, Infinity);
    for (const round of progress.claimed.keys()) if (round >= open) progress.claimed.delete(round);
  }
}

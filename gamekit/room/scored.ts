import type { Random } from "../../core/random.ts";
import { SCHEME_NAMES, SCHEMES } from "../../netcode/policies/index.ts";
import { PLAY_S, type ScoredState } from "../../schema/scored.ts";
import { GameRoom } from "./room.ts";
import { type ContestOptions, SyncPlugin } from "../../plugins/sync/plugin.ts";

/** What the configs of both games' rooms have. The limit leaves the slowest link's last claim time to arrive. */
export const SCORED = {
  limitS: PLAY_S + 10,
  otherSchemes: SCHEME_NAMES.filter((name) => SCHEMES[name].simulation !== "client"),
};

/** What balloon and cubes share: thirty seconds of contests, each round of which is worth a point. */
export abstract class ScoredRoom<State extends ScoredState, Rules extends object> extends GameRoom<State, Rules> {
  readonly sync = this.use(new SyncPlugin());
  readonly #open = new Set<string>();

  /** Called as each countdown starts, to `open` the trial's contests. */
  protected abstract setUpContests(): void;

  protected get scored(): ScoredState {
    return this.state as ScoredState;
  }

  protected get endAtMs(): number {
    return this.scored.startAtMs + PLAY_S * 1000;
  }

  /** Claims are judged by reaction time where each client acts at once. Under the papers' schemes the first one wins. */
  protected get fair(): boolean {
    return SCHEMES[this.settings.scheme].simulation === "client";
  }

  protected setUpRoom(): void {
    this.sync.on("win", ({ id, round, seat, reactionMs }) => {
      // A contest that is kept for one seat is no race.
      if (this.scored.shared.contests.get(id)?.seats.length === 1) this.#score(seat);
      else this.award(seat, reactionMs, round);
    });
    this.sync.on("end", ({ id }) => this.#open.delete(id));
    this.trials.events.on("result", () => {
      for (const id of [...this.scored.shared.contests.keys()]) this.sync.remove(id);
      this.#open.clear();
    });
  }

  protected setUpTrial(random: Random): void {
    const { scored } = this;
    scored.seed = Math.floor(random.uniform(0, 2 ** 32));
    for (const list of [scored.scores, scored.winners, scored.winningMs]) list.clear();
    scored.scores.push(...Array<number>(scored.seats).fill(0));
    this.setUpContests();
  }

  protected override stepTrial(nowMs: number): void {
    if (nowMs >= this.endAtMs && this.#open.size === 0) this.trials.finish(true, PLAY_S);
  }

  protected open(id: string, options: ContestOptions): void {
    this.sync.open(id, { rounds: Infinity, opensAtMs: this.scored.startAtMs, closesAtMs: this.endAtMs, ...options });
    this.#open.add(id);
  }

  /** Scores a round of a race, and tells everyone who won it. */
  protected award(seat: number, reactionMs = 0, round = this.scored.winners.length): void {
    const { winners, winningMs } = this.scored;
    // A round that was left open as the time ran out has no winner.
    while (winners.length < round) for (const list of [winners, winningMs]) list.push(0);
    winners.push(seat);
    winningMs.push(Math.round(reactionMs));
    this.#score(seat);
  }

  #score(seat: number): void {
    this.scored.scores[seat - 1]!++;
    this.motion.patchSoon();
  }
}

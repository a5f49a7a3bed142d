import type { Win } from "../../../netcode/claims.ts";
import type { ScoredState } from "../../../schema/scored.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import type { GameView } from "../view.ts";

/** A round that the viewer has claimed or given way in, or that has just been settled. */
export interface ClaimView {
  round: number;
  /** Where the thing was. */
  position: Vec3;
  /** It is missing while the claim is pending. */
  winner?: number;
  /** How much longer the viewer took than the winner, if they claimed and lost. It is negative if they took less. */
  behindMs?: number;
  /** The server has yet to settle the round. A `winner` is then the client's own early verdict. */
  unsettled?: boolean;
  /** The seat to which the viewer has given way, while that player has yet to arrive. */
  rightOfWay?: number;
}

const VERDICT_SHOWN_MS = 1600;

/** Follows one player's claims on things that everyone races for, from pending to won or lost. */
export class Verdicts {
  #trial: number | undefined;
  /** The player's own reactions, by round. */
  readonly #reactionsMs = new Map<number, number>();
  /** When each round's verdict was heard. */
  #heardMs: number[] = [];

  constructor(readonly positionOf: (round: number) => Vec3) {}

  claimed(round: number, reactionMs: number | undefined): void {
    if (reactionMs !== undefined) this.#reactionsMs.set(round, reactionMs);
  }

  /** The last three are what `Contests` gives as `pending`, `earlyVerdicts` and `givenWay`. */
  update(
    { winners, winningMs }: ScoredState,
    { trial, nowMs, seat }: GameView,
    pending: number,
    early: Win[] = [],
    givenWay: Pick<Win, "round" | "seat">[] = [],
  ): ClaimView[] {
    if (trial !== this.#trial) {
      // Whoever comes in during a trial is not told of the rounds that they missed.
      [this.#trial, this.#heardMs] = [trial, Array<number>(winners.length).fill(-Infinity)];
      this.#reactionsMs.clear();
    }
    while (this.#heardMs.length < winners.length) this.#heardMs.push(nowMs);
    const open = [...this.#reactionsMs.keys()].filter((round) => round >= winners.length).sort((a, b) => a - b);
    // A claim that was refused, or lost with the connection, is no longer counted as pending.
    for (const round of open.splice(pending)) this.#reactionsMs.delete(round);
    const viewOf = (round: number, winner: number | undefined, winnerMs = NaN): ClaimView => {
      const ownMs = this.#reactionsMs.get(round);
      const lost = ownMs !== undefined && winner !== undefined && winner !== seat;
      const behindMs = lost ? Math.round(ownMs) - Math.round(winnerMs) : undefined;
      return { round, winner, behindMs, unsettled: round >= winners.length, position: this.positionOf(round) };
    };
    const settled = this.#heardMs.flatMap((heardMs, round) =>
      nowMs - heardMs < VERDICT_SHOWN_MS && winners[round] ? viewOf(round, winners[round], winningMs[round]) : [],
    );
    const unsettled = open.map((round) => {
      const verdict = early.find((win) => win.round === round);
      return viewOf(round, verdict?.seat, verdict?.reactionMs);
    });
    const left = givenWay.map(({ round, seat: rightOfWay }) => ({
      round,
      rightOfWay,
      position: this.positionOf(round),
    }));
    return [...settled, ...unsettled, ...left];
  }
}

import type { ScoredState } from "../../../schema/scored.ts";
import type { Vec3 } from "../../../schema/vector.ts";
import type { GameView } from "../view.ts";

/** A round that the viewer has claimed, or that has just been settled. */
export interface ClaimView {
  round: number;
  /** Where the thing was. */
  position: Vec3;
  /** It is missing while the claim is pending. */
  winner?: number;
  /** How much longer the viewer took than the winner, if they claimed and lost. It is negative if they took less. */
  behindMs?: number;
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

  /** `pending` is how many of the player's claims await the server's word. */
  update({ winners, winningMs }: ScoredState, { trial, nowMs, seat }: GameView, pending: number): ClaimView[] {
    if (trial !== this.#trial) {
      // Whoever comes in during a trial is not told of the rounds that they missed.
      [this.#trial, this.#heardMs] = [trial, Array<number>(winners.length).fill(-Infinity)];
      this.#reactionsMs.clear();
    }
    while (this.#heardMs.length < winners.length) this.#heardMs.push(nowMs);
    const open = [...this.#reactionsMs.keys()].filter((round) => round >= winners.length).sort((a, b) => a - b);
    // A claim that was refused, or lost with the connection, is no longer counted as pending.
    for (const round of open.splice(pending)) this.#reactionsMs.delete(round);
    const settled = this.#heardMs.flatMap((heardMs, round) => {
      if (nowMs - heardMs >= VERDICT_SHOWN_MS) return [];
      const [winner, ownMs] = [winners[round], this.#reactionsMs.get(round)];
      const behindMs = ownMs === undefined || winner === seat ? undefined : Math.round(ownMs) - winningMs[round]!;
      return { round, winner, behindMs };
    });
    const claims = [...settled, ...open.map((round) => ({ round }))];
    return claims.map((claim) => Object.assign(claim, { position: this.positionOf(claim.round) }));
  }
}

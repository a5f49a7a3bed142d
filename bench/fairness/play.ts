import { measure } from "../../client/net/effects/meter.ts";
import { stylusLag } from "../../client/net/effects/stylus.ts";
import type { ScoredView } from "../../client/net/scored/client.ts";
import type { Link } from "../../impairment/index.ts";
import { simulate, type SimulateOptions } from "../../loadtest/simulate/simulate.ts";

/** One trial, or the mean of two with the links swapped between the seats. */
export interface Outcome {
  /** The scores on the clean link and on the other. */
  better: number;
  worse: number;
  /** The larger of the two styluses' lags. */
  lagMs: number;
}

export interface Duel extends Pick<SimulateOptions, "game" | "rules" | "netcode" | "scheme"> {
  /** One player's link. The other's is clean. */
  link: Link;
  /** The skill of the bot on that link. */
  skill?: string;
  seeds: number;
  /** Plays each seed from both seats, so that a bot's luck falls on both links alike. */
  bothSeats?: boolean;
}

const stylusLagMs = (frames: ScoredView[]): number => measure(stylusLag(), frames) ?? 0;

export async function duel({ link, skill = "usual", seeds, bothSeats, ...options }: Duel): Promise<Outcome[]> {
  const outcomes = Array.from({ length: seeds }, (): Outcome => ({ better: 0, worse: 0, lagMs: 0 }));
  const seatings = bothSeats ? [1, 0] : [1];
  for (const at of seatings) {
    await simulate({
      ...options,
      links: Array<Link>(2).fill({}).with(at, link),
      skills: ["usual", "usual"].with(at, skill),
      trials: seeds,
      onTrial({ result, frames }, trial) {
        const [outcome, scores] = [outcomes[trial - 1]!, result.fields.scores as number[]];
        outcome.worse += scores[at]! / seatings.length;
        outcome.better += scores[1 - at]! / seatings.length;
        outcome.lagMs = Math.max(outcome.lagMs, ...(frames as ScoredView[][]).map(stylusLagMs));
      },
    });
  }
  return outcomes;
}

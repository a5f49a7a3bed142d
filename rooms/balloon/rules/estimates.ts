// The regressions of Sithu et al. 2015 (Tables I and III). They estimate what people would say; nobody was asked.
import { BALLOON_KINDS, type BalloonKind } from "../state.ts";

const FITTED_MS = 500;
const OPERABILITY: Record<BalloonKind, number> = { standard: 4.812, small: 4.526, hard: 4.708, soft: 4.857 };

export interface Estimates {
  /** By seat, from 1 (very annoying) to 5. */
  estimatedOperabilityMos?: number[];
  /** From 1 (unfair) to 5. */
  estimatedFairnessMos?: number;
}

export interface Played {
  /** An index of `BALLOON_KINDS`. */
  kind: number;
  sharedBalloons: boolean;
  burstN: number;
  /** By seat. */
  lagsMs: Iterable<number>;
}

/** Each estimate is left out where the paper did not fit it. */
export function estimates({ kind: index, sharedBalloons, burstN, lagsMs }: Played): Estimates {
  const kind = BALLOON_KINDS[index]!;
  const lags = [...lagsMs];
  if (sharedBalloons || burstN > 0 || lags.some((lagMs) => lagMs > FITTED_MS)) return {};
  const estimatedOperabilityMos = lags.map((lagMs) => OPERABILITY[kind] - 0.007 * lagMs);
  if (lags.length !== 2 || kind === "hard" || kind === "soft") return { estimatedOperabilityMos };
  return { estimatedOperabilityMos, estimatedFairnessMos: Math.max(1, 3.976 - 0.006 * Math.abs(lags[0]! - lags[1]!)) };
}

import type { ScoredView } from "../../client/net/scored/client.ts";

/** What became of one thing that a player reached. Times run from the frame in which they reached it. */
export interface Reach {
  won: boolean;
  /** Until their screen said won or lost. */
  verdictMs: number;
  /** Until the server's word came, and with it the point. */
  settledMs: number;
  /** Their screen said one thing, and the server another. */
  overturned: boolean;
}

/** Reads one player's claims from the frames that they were shown. A claim that was taken back counts as lost. */
export function reachesOf(frames: Pick<ScoredView, "claims" | "nowMs" | "seat">[]): Reach[] {
  const open = new Map<number, { atMs: number; toldMs?: number; told: Set<boolean> }>();
  const reaches: Reach[] = [];
  for (const { claims = [], nowMs, seat } of frames) {
    for (const { round, unsettled } of claims)
      if (unsettled && !open.has(round)) open.set(round, { atMs: nowMs, told: new Set() });
    for (const [round, story] of open) {
      const claim = claims.find((other) => other.round === round);
      const won = claim?.winner === seat;
      if (claim && claim.winner === undefined) continue;
      story.toldMs ??= nowMs;
      story.told.add(won);
      if (claim?.unsettled) continue;
      const { atMs, toldMs, told } = story;
      reaches.push({ won, verdictMs: toldMs - atMs, settledMs: nowMs - atMs, overturned: told.size > 1 });
      open.delete(round);
    }
  }
  return reaches;
}

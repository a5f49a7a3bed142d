import { availableParallelism } from "node:os";
import { inProcesses } from "../pool.ts";
import type { Duel, Outcome } from "./play.ts";

/** Gathers the duels that the tables need, and plays each of them once, on every core. */
export class Schedule {
  readonly #duels = new Map<string, { duel: Duel; outcomes: Outcome[] }>();

  /** Returns a list that `play` fills. */
  add(duel: Duel): Outcome[] {
    const key = JSON.stringify(duel);
    if (!this.#duels.has(key)) this.#duels.set(key, { duel, outcomes: [] });
    return this.#duels.get(key)!.outcomes;
  }

  async play(): Promise<void> {
    const cost = ({ game, seeds, between = [], everySeat }: Duel): number =>
      seeds * (game === "cubes" ? 2 : 1) * (2 + between.length) ** (everySeat ? 2 : 1);
    const all = [...this.#duels.values()].sort((a, b) => cost(b.duel) - cost(a.duel));
    const count = Math.min(availableParallelism(), all.length);
    const parts = Array.from({ length: count }, (_, part) => all.filter((_, i) => i % count === part));
    const jobs = parts.map((part) => part.map(({ duel }) => duel));
    const played = await inProcesses<Duel[], Outcome[][]>(new URL("play.ts", import.meta.url), jobs);
    parts.forEach((part, i) => part.forEach(({ outcomes }, j) => outcomes.push(...played[i]![j]!)));
  }
}

import { quote } from "../../core/error.ts";
import { StatsError } from "./error.ts";

/**
 * Corrects a family of p-values for their number (Holm 1979), and keeps their order. The chance that any true null
 * hypothesis falls below a level is then at most that level, however the tests depend on each other.
 */
export function holm(pValues: readonly number[]): number[] {
  if (!Array.isArray(pValues)) throw new StatsError(`The p-values are ${quote(pValues)}. Give a list of numbers.`);
  const bad = pValues.findIndex((p) => typeof p !== "number" || !(p >= 0 && p <= 1));
  if (bad >= 0) throw new StatsError(`P-value ${bad + 1} is ${quote(pValues[bad])}, and must be from 0 to 1.`);
  const rising = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const corrected = Array<number>(rising.length);
  let highest = 0;
  rising.forEach((index, rank) => {
    highest = Math.max(highest, (rising.length - rank) * pValues[index]);
    corrected[index] = Math.min(1, highest);
  });
  return corrected;
}

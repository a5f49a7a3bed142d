import { LagroomError, quote } from "../../core/error.ts";

/**
 * The data cannot support the test that was asked for. The message says why, in words that a report can print. It
 * quotes your labels, so escape it in HTML. The data may be too thin or unbalanced, constant or exactly fitted, have a
 * predictor that follows from the others or separates the outcomes, have a value that is missing, text or over 1e60, or
 * pass 50 levels, 400 cells or 60 coefficients.
 */
export class StatsError extends LagroomError {
  override name = "StatsError";
}

/** Larger numbers are refused: their sums of squares would overflow. */
const LARGEST = 1e60;

/** Whether statistics can be computed on `value`. */
export function isUsable(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= LARGEST;
}

/** Whether `value` is an empty cell. */
export function isMissing(value: unknown): value is undefined | null | "" {
  return value === undefined || value === null || value === "";
}

/** Whether a sum of squares is only the rounding error of values whose own squares add up to `squares`. */
export function isRounding(ss: number, squares: number): boolean {
  return ss <= Math.max(squares * 1e-26, 1e-120);
}

/** The error for a value that is not usable. `where` names its place, as in "value 3". */
export function unusable(where: string, value: unknown): StatsError {
  if (isMissing(value)) return new StatsError(`${where} is missing.`);
  const need = Number.isFinite(value) ? `a number no larger than ${LARGEST}` : "a finite number";
  return new StatsError(`${where} is ${quote(value)}, and must be ${need}.`);
}

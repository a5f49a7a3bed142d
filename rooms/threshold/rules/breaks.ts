// Breaks in the force are a flat list of edges in ms from an interval's start: the first's start, its end, and so on.

export const INTERVAL_MS = 5000;
/** The answers in a short run. With fewer, the staircases often turn too seldom to give a threshold. */
export const SHORT_RUN = 20;

/** The breaks of one interval, from a loss model that is asked at 1 kHz. The interval starts and ends unbroken. */
export function breaksFrom(isLost: (atMs: number) => boolean): number[] {
  const edges: number[] = [];
  for (let atMs = 0; atMs < INTERVAL_MS; atMs++) if (isLost(atMs) !== (edges.length % 2 === 1)) edges.push(atMs);
  const whole = edges[0] === 0 ? edges.slice(2) : edges;
  return whole.slice(0, whole.length - (whole.length % 2));
}

/** The share of a span in which the force gets through. */
export function unbroken(edges: ArrayLike<number>, fromMs: number, toMs: number): number {
  let lostMs = 0;
  for (let i = 0; i + 1 < edges.length; i += 2)
    lostMs += Math.max(0, Math.min(toMs, edges[i + 1]!) - Math.max(fromMs, edges[i]!));
  return 1 - lostMs / (toMs - fromMs);
}

/** 0 if there is none. */
const meanBreakMs = (edges: number[]): number =>
  ((1 - unbroken(edges, 0, INTERVAL_MS)) * INTERVAL_MS) / (edges.length / 2 || 1);

const CLOSE_ENOUGH = 0.02;
const MOST_DRAWS = 100;

/**
 * Draws intervals until one has breaks of nearly the wanted mean length. Five seconds hold so few breaks that the mean
 * of a single draw is commonly a third off, which would swamp a staircase's last steps.
 */
export function matchedBreaks(meanMs: number, draw: () => number[]): number[] {
  const error = (edges: number[]): number => Math.abs(meanBreakMs(edges) / meanMs - 1);
  let best = draw();
  for (let i = 1; i < MOST_DRAWS && error(best) > CLOSE_ENOUGH; i++) {
    const other = draw();
    if (error(other) < error(best)) best = other;
  }
  return best;
}

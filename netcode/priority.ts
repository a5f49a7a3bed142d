// Fiedler's priority accumulator (2015). At each turn every body that waits gains priority by how wrong it is drawn, and
// the highest are sent and start again from nothing. So large errors go first, and small ones are not put off for ever.
import { type Pose, turnBetween } from "../schema/pose.ts";
import { distance, length } from "../schema/vector.ts";

/** A turn counts as the distance that it moves a point this far from the centre. */
const RADIUS_M = 0.15;
/** About what one sample of a body takes in a frame. */
export const SAMPLE_BYTES = 28;
/** This many samples go at each turn whatever the budget, so that a game's one or two bodies are never held back. */
export const FREE_SAMPLES = 2;

export interface Waiting {
  priority: number;
}

/** How wrong a body looks that is drawn at one pose and is at another. */
export const drawnErrorM = (drawn: Pose, pose: Pose): number =>
  distance(drawn.position, pose.position) + RADIUS_M * length(turnBetween(drawn.rotation, pose.rotation));

/** Adds each one's error to its priority, and returns those that have an error, the highest first. */
export function accumulate<T extends Waiting>(waiting: Iterable<T>, errorOf: (one: T) => number): T[] {
  const wrong: T[] = [];
  for (const one of waiting) {
    const error = errorOf(one);
    one.priority += error;
    if (error > 0) wrong.push(one);
  }
  return wrong.sort((a, b) => b.priority - a.priority);
}

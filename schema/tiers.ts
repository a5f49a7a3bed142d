// In a crowd, each receiver gets the avatars that are further from it less often and less exactly.
// A sample's numbers, and its base's, are then rounded to whole steps, halves up, and their differences count steps.

export interface Tier {
  /** About how long a receiver waits between an avatar's samples. 0 is every sample. */
  periodMs: number;
  /** For each number of an avatar's sample, how many of its low bits are rounded away. */
  shifts: number[];
}

/** Where an avatar's buttons stand in its sample. Its marks follow, and both are exact in every tier. */
export const BUTTONS_AT = 18;

function tier(periodMs: number, position: number, rotation: number, velocity: number): Tier {
  const pose = [position, position, position, rotation, rotation, rotation];
  return { periodMs, shifts: [...pose, ...pose, ...pose, 0, 0, ...Array<number>(6).fill(velocity)] };
}

/** A shift that rounds any speed that a hand can reach to 0. Sparse samples are joined without velocities. */
const DROPPED = 16;

/** Nearest first. */
export const TIERS: readonly Tier[] = [tier(0, 0, 0, 0), tier(200, 3, 3, DROPPED), tier(533, 5, 4, DROPPED)];

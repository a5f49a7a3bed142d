import { type Pose, Quat, Random, STYLUS, vec, Vec3 } from "../../../api/schema.ts";
import type { BalloonKind } from "../state.ts";

export interface Build {
  radiiM: Vec3;
  /** The force of a dent as deep as the radius. */
  stiffnessN: number;
}

// The paper gives the radii in stylus lengths.
const STANDARD = Vec3.scale(vec(1.1, 1.5, 1.1), STYLUS.lengthM);
const SMALL = Vec3.scale(vec(0.35, 0.48, 0.35), STYLUS.lengthM);

export const BUILDS: Record<BalloonKind, Build> = {
  standard: { radiiM: STANDARD, stiffnessN: 14 },
  small: { radiiM: SMALL, stiffnessN: 14 },
  hard: { radiiM: STANDARD, stiffnessN: 28 },
  soft: { radiiM: STANDARD, stiffnessN: 7 },
};

/** From the left: seat 1's two balloons, then seat 2's. */
export const CENTRES = [-0.6, -0.2, 0.2, 0.6].map((x) => vec(x, 1.3, -0.65));

export const ownerOf = (balloon: number): number => (balloon < 2 ? 1 : 2);

/** Each player stands before their own two. */
export const startOf = (seat: number): Pose => ({
  position: vec(seat === 2 ? 0.4 : -0.4, 0, 0),
  rotation: Quat.IDENTITY,
});

/** The contest in which a seat bursts balloons. With shared balloons it is the same for both. */
export const contestOf = (shared: boolean, seat: number): string => (shared ? "balloons" : `balloons of ${seat}`);

/** Which balloon a seat goes for in a round: its own two by turns, from the outside, or any of the four. */
export function balloonOf(game: { sharedBalloons: boolean; seed: number }, seat: number, round: number): number {
  if (game.sharedBalloons) return Math.floor(new Random(`${game.seed}/${round}`).uniform(0, CENTRES.length));
  return seat === 1 ? round % 2 : 3 - (round % 2);
}

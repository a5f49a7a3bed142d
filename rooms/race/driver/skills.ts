export interface Skill {
  reactionMs: number;
  /** People steer in separate corrections. This is the mean time between two. */
  decideMs: number;
  /** How far down the course it aims. A short look makes for a rough style. */
  lookS: number;
  /** The sideways pull that it dares in a corner, and its share of the top speed. */
  cornerMps2: number;
  pace: number;
  /** The SD of its error in judging the car's heading, and in placing the stick. */
  headingRad: number;
  thumb: number;
  /** The SD of its thumb's occasional slips, as a share of full lock. */
  slip: number;
  /** The longest delay that it can get used to, and the share of such a delay for which it then steers early. */
  learnsMs: number;
  allows: number;
  /** For each 100 ms of delay that it notices, it gives itself this share more time. */
  care: number;
  /** It swerves, brakes for no reason and rams its rivals. */
  reckless?: boolean;
}

const average: Skill = {
  reactionMs: 200,
  decideMs: 130,
  lookS: 0.38,
  cornerMps2: 6.5,
  pace: 0.88,
  headingRad: 0.04,
  thumb: 0.06,
  slip: 0.45,
  learnsMs: 200,
  allows: 0.6,
  care: 0.08,
};

/** The first three are fitted to Pantel and Wolf's three typical drivers. `npm run bench -- race` checks the fit. */
export const SKILLS = {
  average,
  beginner: {
    reactionMs: 250,
    decideMs: 170,
    lookS: 0.55,
    cornerMps2: 4.5,
    pace: 0.72,
    headingRad: 0.07,
    thumb: 0.1,
    slip: 0.35,
    learnsMs: 200,
    allows: 0.85,
    care: 0.07,
  },
  expert: {
    reactionMs: 180,
    decideMs: 100,
    lookS: 0.42,
    cornerMps2: 8.5,
    pace: 1,
    headingRad: 0.02,
    thumb: 0.03,
    slip: 0.42,
    learnsMs: 150,
    allows: 0.75,
    care: 0.05,
  },
  reckless: { ...average, reckless: true },
} satisfies Record<string, Skill>;

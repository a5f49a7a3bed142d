// How the report and its dictionary name things, and write numbers.

/** The games' trial fields. A field that is not here goes by its name. */
const FIELDS: Record<string, [label: string, meaning: string]> = {
  completionS: ["Completion time (s)", "Seconds to the goal, or to the trial's end where it was not reached"],
  completed: ["Share of trials completed", "The players reached the game's goal"],
  throws: ["Throws", "Passes from one player to another"],
  drops: ["Drops", "How often the shared object was dropped"],
  seatDrops: ["Drops", "Drops by the player who was to catch"],
  ghostDrops: ["Ghost drops", "Catches that someone else saw hit the floor"],
  maxJumpM: ["Largest jump (m)", "The furthest that the object moved from one frame to the next, in any view"],
  forceJumpN: ["Force jump (N)", "The RMS change of force from one frame to the next"],
  force1N: ["P1's force (N)", "The force that seat 1 felt, at each 100 ms of the carry"],
  force2N: ["P2's force (N)", "The force that seat 2 felt, at each 100 ms of the carry"],
  thresholdMs: ["Threshold (ms)", "The mean of the staircases' peaks and valleys, without the first of each"],
  levelsMs: ["Burst (ms)", "The burst length that was presented"],
  felt: ["Felt", "1 if the player felt a break, and 0 if not"],
  staircases: ["Staircase", "Which of the interleaved staircases, from 0"],
  scores: ["Score", "Balloons burst, or targets won"],
  shares: ["Share of targets", "The seat's part of all the targets won, from 0 to 1"],
  lagsMs: ["Local lag (ms)", "How long the seat's own input was held, on average"],
  meanLapS: ["Mean lap (s)", "The mean of all completed laps"],
  bestLapS: ["Best lap (s)", "The quickest completed lap"],
  departuresPerLap: ["Departures per lap", "How often a whole car left the road"],
  zigzagM: ["Zigzag (m)", "The RMS distance from the ideal line"],
  meanErrorM: ["Rival's error (m)", "How far a rival was drawn from where it truly was"],
  collisions: ["Collisions", "Collisions between cars"],
  places: ["Place", "The finishing place"],
  seatMeanLapS: ["Mean lap (s)", "The mean of the seat's completed laps"],
  seatBestLapS: ["Best lap (s)", "The seat's quickest lap"],
  seatDeparturesPerLap: ["Departures per lap", "How often the seat's car left the road"],
  seatZigzagM: ["Zigzag (m)", "The seat's RMS distance from the ideal line"],
  estimatedOperabilityMos: [
    "Estimated operability",
    "From the regression of Sithu et al. 2015. Nobody gave this score",
  ],
  estimatedFairnessMos: ["Estimated fairness", "From the regression of Sithu et al. 2015. Nobody gave this score"],
};

const known = (field: string): [string, string] | undefined =>
  Object.hasOwn(FIELDS, field) ? FIELDS[field] : undefined;

export const fieldLabel = (field: string): string => known(field)?.[0] ?? field;
export const fieldMeaning = (field: string): string => known(field)?.[1] ?? "A measure of the game: see its page";

const significant = new Intl.NumberFormat("en", {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
  useGrouping: false,
});

/** Three significant digits, but every digit before the point. */
export function num(value: number): string {
  const whole = Math.abs(value) >= 100 || Math.abs(value - Math.round(value)) < 1e-9;
  return (whole ? String(Math.round(value)) : significant.format(value)).replace("-", "−");
}

export const pValue = (p: number): string => (p < 0.001 ? "< 0.001" : p.toFixed(3));
export const pEquals = (p: number): string => `p ${p < 0.001 ? "" : "= "}${pValue(p)}`.replaceAll(" ", "\u00a0");
export const range = ([low, high]: readonly [number, number]): string => `${num(low)} to ${num(high)}`;

/** Axes in the middle of a sentence. "P1" keeps its capital. */
export const named = (axes: readonly { label: string }[]): string =>
  axes.map(({ label }) => label.replace(/^[A-Z][a-z]+\b/, (word) => word.toLowerCase())).join(" and ");

/** The first few, and how many more there are. */
export function some(names: readonly string[], most = 8): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

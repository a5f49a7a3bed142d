// The simulated drivers beside what Pantel and Wolf (2002) report of their people, under the static presentation delay.
import { mean, sampleCorrelation } from "simple-statistics";
import { SKILLS } from "../../rooms/race/driver/skills.ts";
import { solo } from "./solo.ts";

export const DRIVERS = ["beginner", "average", "expert"] as const;
export const DELAYS_MS = [0, 50, 100, 150, 200, 250, 300, 500];
/** The drivers are checked on seeds that had no part in fitting them. */
const FIRST_SEED = 201;

/** The mean of a trial field at a delay, for one driver or for all three. */
export type Runs = (field: string, delayMs: number, driver?: (typeof DRIVERS)[number]) => number;

/** Has each driver race `races` times at each delay. */
export function experiment(races: number): Runs {
  const runs = DRIVERS.flatMap((driver) =>
    DELAYS_MS.flatMap((delayMs) =>
      Array.from({ length: races }, (_, n) => ({
        driver,
        delayMs,
        fields: solo(SKILLS[driver], delayMs, FIRST_SEED + n),
      })),
    ),
  );
  return (field, delayMs, driver) =>
    mean(
      runs
        .filter((run) => run.delayMs === delayMs && run.driver === (driver ?? run.driver))
        .map(({ fields }) => Number(fields[field])),
    );
}

export interface Finding {
  /** What the paper says, and how we read that as a number. */
  paper: string;
  reading: string;
  found: string;
  met: boolean;
}

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export function findings(of: Runs): Finding[] {
  type Driver = Parameters<Runs>[2];
  const lapS = (delayMs: number, driver?: Driver): number => of("meanLapS", delayMs, driver);
  const slower = (delayMs: number, driver?: Driver): number => lapS(delayMs, driver) / lapS(0, driver) - 1;
  const departures = (delayMs: number): number => of("departuresPerLap", delayMs);
  const spread = (driver: Driver): number => lapS(0, driver) / of("bestLapS", 0, driver) - 1;
  const straightness = (delaysMs: number[], value: (delayMs: number) => number): number =>
    sampleCorrelation(delaysMs, delaysMs.map(value));
  const beginnersLine = straightness([50, 100, 150, 200, 250, 300], (delayMs) => lapS(delayMs, "beginner"));
  const departuresLine = straightness([0, 50, 100, 150, 200, 250], departures);
  const zigzag = (delayMs: number): number => of("zigzagM", delayMs) / of("zigzagM", 0);
  const rows: [string, string, string, boolean][] = [
    [
      "50 ms does not affect the beginner or the expert (Fig. 4)",
      "Each under 2% slower",
      `${percent(slower(50, "beginner"))}, ${percent(slower(50, "expert"))}`,
      Math.max(slower(50, "beginner"), slower(50, "expert")) < 0.02,
    ],
    [
      "The average driver is already slower at 50 ms",
      "Over 1% slower",
      percent(slower(50, "average")),
      slower(50, "average") > 0.01,
    ],
    [
      "The beginner's times rise in almost a straight line",
      "r over 0.95, 50 to 300 ms",
      beginnersLine.toFixed(2),
      beginnersLine > 0.95,
    ],
    [
      "The average driver's rise faster than the beginner's",
      "More slowed at 200 ms",
      `${percent(slower(200, "average"))} against ${percent(slower(200, "beginner"))}`,
      slower(200, "average") > slower(200, "beginner"),
    ],
    [
      "The expert's rise little up to 150 ms, and then almost exponentially",
      "Under 10% there; over 3 times that at 250 ms",
      `${percent(slower(150, "expert"))}, then ${percent(slower(250, "expert"))}`,
      slower(150, "expert") < 0.1 && slower(250, "expert") > 3 * slower(150, "expert"),
    ],
    [
      "The expert is then little better than the beginner, and stops at 250 ms",
      "Within 10% at 250 ms",
      `${lapS(250, "expert").toFixed(1)} s against ${lapS(250, "beginner").toFixed(1)} s`,
      Math.abs(lapS(250, "expert") / lapS(250, "beginner") - 1) < 0.1,
    ],
    [
      "The expert's best and mean laps are close (Fig. 5)",
      "Under 5% apart, with no delay",
      percent(spread("expert")),
      spread("expert") < 0.05,
    ],
    [
      "Over all drivers, times rise strongly above 50 ms (Fig. 6)",
      "100 ms costs over twice what 50 ms does",
      `${percent(slower(100))} against ${percent(slower(50))}`,
      slower(100) > 2 * slower(50),
    ],
    [
      "People get used to up to 200 ms, and lap quite well there",
      "Under 25% slower",
      percent(slower(200)),
      slower(200) < 0.25,
    ],
    [
      "They normally leave the course less than once a lap (Fig. 7)",
      "Under 1 at 200 ms",
      departures(200).toFixed(2),
      departures(200) < 1,
    ],
    [
      "Departures rise steadily, and roughly in a line",
      "r over 0.9, 0 to 250 ms",
      departuresLine.toFixed(2),
      departuresLine > 0.9,
    ],
    [
      "Everybody zigzags by 300 ms",
      "Over 1.5 times as far from the ideal line",
      zigzag(300).toFixed(2),
      zigzag(300) > 1.5,
    ],
    [
      "At 500 ms the car cannot be controlled",
      "Over twice the time, and over 3 departures a lap",
      `${(slower(500) + 1).toFixed(1)} times, ${departures(500).toFixed(1)}`,
      slower(500) > 1 && departures(500) > 3,
    ],
  ];
  return rows.map(([paper, reading, found, met]) => ({ paper, reading, found, met }));
}

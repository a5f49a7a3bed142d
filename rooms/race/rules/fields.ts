import { LAP_M } from "./course.ts";
import type { Race } from "./race.ts";

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]): number => sum(values) / values.length;
const least = (values: number[]): number => (values.length > 0 ? Math.min(...values) : NaN);

/** The paper's measures, for the whole field and by seat. Lap times are NaN where no lap was completed. */
export function raceFields(race: Race): Record<string, number | number[]> {
  const all = race.entrants.map(({ progress }) => progress);
  const lapsS = all.flatMap(({ lapsS }) => lapsS);
  const departures = all.map(({ departures, distanceM }) => departures / Math.max(1, Math.round(distanceM / LAP_M)));
  const zigzagsM = all.map(({ zigzagM }) => zigzagM);
  // A car that never left the grid would count as a faultless driver.
  const moved = (_: number, i: number): boolean => all[i]!.moved;
  const standings = race.standings();
  return {
    meanLapS: mean(lapsS),
    bestLapS: least(lapsS),
    departuresPerLap: mean(departures.filter(moved)) || 0,
    zigzagM: mean(zigzagsM.filter(moved)) || 0,
    collisions: race.collisions,
    places: race.entrants.map((entrant) => standings.indexOf(entrant) + 1),
    seatMeanLapS: all.map(({ lapsS }) => mean(lapsS)),
    seatBestLapS: all.map(({ lapsS }) => least(lapsS)),
    seatDeparturesPerLap: departures,
    seatZigzagM: zigzagsM,
  };
}

// What the suite measures of each scheme, in the full simulation.
import { max, mean, quantile, sum } from "simple-statistics";
import type { Scheme } from "../../netcode/policies/index.ts";
import { simulate, type SimulateOptions } from "../../loadtest/simulate/simulate.ts";
import { replay, type Tape } from "./replay.ts";
import { under } from "./rig.ts";

export interface Errors {
  ownP99M: number;
  ownWorstM: number;
  rivalMeanM: number;
  rivalP99M: number;
  falseBumpsPerMin: number;
  holdMs: number;
}

/** Replays races of `laps` laps under a scheme. */
export async function errorsOf(
  tapes: Tape[],
  laps: number,
  scheme: Scheme,
  links: { delayMs: number }[],
): Promise<Errors> {
  const races = [];
  for (const tape of tapes) races.push(await replay(tape, { ...under(scheme), links, rules: { laps } }));
  const [ownM, rivalsM] = [races.flatMap((race) => race.ownM), races.flatMap((race) => race.rivalsM)];
  return {
    ownP99M: quantile(ownM, 0.99),
    ownWorstM: max(ownM),
    rivalMeanM: mean(rivalsM),
    rivalP99M: quantile(rivalsM, 0.99),
    falseBumpsPerMin: (60 * sum(races.map((race) => race.falseBumps))) / sum(races.map((race) => race.drivenS)),
    holdMs: mean(races.map((race) => race.holdMs)),
  };
}

/** Has bots race, and gives the mean of any field over the trials. */
export async function meansOf(options: Omit<SimulateOptions, "game">): Promise<(field: string) => number> {
  const { trials } = await simulate({ game: "race", ...options });
  return (field) => mean(trials.map((trial) => Number(trial[field])));
}

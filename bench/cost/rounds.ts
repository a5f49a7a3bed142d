// What the suites that measure rooms share: their tapes, their warm-up and their columns.
import { mean, median, sum } from "simple-statistics";
import { Contender, type Round } from "./contender.ts";
import type { Kind } from "./server.ts";
import type { Subject } from "./subjects.ts";
import { recordTape, type Tape } from "./tape.ts";

export const FIRE: Subject = { game: "fire" };
/** What a process may spend on its rooms in a second. The rest of its core is for joins, collections and bursts. */
const BUDGET_MS = 600;

export const HEAD = [
  "CPU (ms)",
  "Up (B/s)",
  "Down (B/s)",
  "Pose age (ms)",
  "Error (mm / °)",
  "Memory (MB)",
  "Refused",
  "Rooms for a core",
];
export const UNITS =
  "CPU is the server's for each room and second, bytes are each client's, and memory is the live memory that a room adds. " +
  `Rooms for a core are those that would take ${BUDGET_MS / 10}% of it at that cost.`;

export const middle = (rounds: Round[], key: Exclude<keyof Round, "agesMs">): number =>
  median(rounds.map((it) => it[key]));
const ageMs = (rounds: Round[]): number => median(rounds.map(({ agesMs }) => (agesMs.length ? mean(agesMs) : NaN)));

export function cells(rounds: Round[]): (string | number)[] {
  const worst = (key: "errorMm" | "errorDegrees"): string => Math.max(...rounds.map((it) => it[key])).toFixed(2);
  const posed = rounds.every(({ agesMs }) => agesMs.length > 0);
  return [
    middle(rounds, "cpuMs").toFixed(2),
    Math.round(middle(rounds, "bytesUp")),
    Math.round(middle(rounds, "bytesDown")),
    posed ? ageMs(rounds).toFixed(1) : "",
    posed ? `${worst("errorMm")} / ${worst("errorDegrees")}` : "",
    middle(rounds, "roomMb").toFixed(2),
    sum(rounds.map(({ refusals }) => refusals)),
    Math.floor(BUDGET_MS / middle(rounds, "cpuMs")),
  ];
}

export async function tapesOf(subject: Subject, seeds: number[], ms: number, record = recordTape): Promise<Tape[]> {
  const tapes = [];
  for (const seed of seeds) tapes.push(await record(subject, seed, ms));
  return tapes;
}

/** Plays an unmeasured round first, so that the compiler has warmed up. */
export async function warmed(kind: Kind, subject: Subject, tapes: Tape[], rooms: number): Promise<Contender> {
  const contender = await Contender.start(kind, subject, tapes);
  await contender.warm(rooms);
  return contender;
}

// A result in words and rows, for the terminal and the HTML report alike.
import { count } from "../../core/count.ts";
import { type LoadResult, type Moment, MOST_LAG_MS, replaysFit } from "./result.ts";
import type { Search } from "./search.ts";
import { PERCENTILES, type Percentiles, type Time, TIMES } from "./tally.ts";

export interface Rows {
  head: string[];
  rows: (string | number)[][];
}

export const TIME_LABELS: Record<Time, string> = {
  joinMs: "Join time",
  roundTripMs: "Round trip",
  extraTripMs: "Round trip above the link's own",
  patchGapMs: "Gap between patches",
  generatorLagMs: "Generator's own lag",
};

const ms = (value: number | undefined): string => value?.toFixed(1) ?? "-";

export function heading({ game, rooms, url, links }: LoadResult): string {
  const mix = links.map(({ link, weight }) => (links.length > 1 ? `${link} x${weight}` : link)).join(", ");
  return `${game}: ${count(rooms, "room")} of simulated players on ${url ?? "a local server"}, links ${mix || "clean"}`;
}

export function timeRows(result: LoadResult): Rows {
  const parts = Object.keys(PERCENTILES) as (keyof Percentiles)[];
  const row = (label: string, times: Percentiles | null): string[] => [
    label,
    ...parts.map((part) => ms(times?.[part])),
  ];
  const rows = TIMES.map((name) => row(TIME_LABELS[name], result[name]));
  if (result.server) rows.push(row("Server's longest delay in a second", result.server.loopDelayMs));
  return { head: ["ms", ...parts], rows };
}

function lightFacts({ rooms, fullRooms, replays, lostReplays, whyLost }: LoadResult): string[] {
  if (fullRooms === rooms) return [];
  return [
    `${count(rooms - fullRooms, "room")} had light clients. Trials, drops and refusals count only the ${fullRooms} with full bots.`,
    ...(lostReplays > 0
      ? [`${lostReplays} of ${count(replays, "replay")} went astray and began again: ${whyLost}`]
      : []),
  ];
}

export function facts(result: LoadResult): string[] {
  const { clients, joined, errors, disconnects, trials, completed, drops, server } = result;
  return [
    `${joined} of ${count(clients, "bot")} joined; ${count(errors, "error")}, ${count(disconnects, "disconnect")}.`,
    `${count(trials, "trial")} finished in ${result.durationS} s: ${completed} completed, ${count(drops, "drop")}, ${count(result.refusals, "refusal")}.`,
    ...lightFacts(result),
    `Each bot sent ${result.upBytesPerS} B/s and received ${result.downBytesPerS} B/s.`,
    ...(result.datagramShare > 0
      ? [`Motion went by datagram for ${Math.round(100 * result.datagramShare)}% of the time.`]
      : []),
    `The generator used ${result.generatorCpuPercent}% of a core.`,
    ...(server ? [`The server used ${server.cpuPercent}% of a core, and at most ${server.memoryMb} MB.`] : []),
    ...Object.entries(result.causes).map(([cause, times]) => `${count(times, "error")}: ${cause}`),
  ];
}

export function verdicts(result: LoadResult): { good: boolean; text: string }[] {
  const { limits, valid, interrupted, generatorLagMs, rooms, fullRooms } = result;
  const lag = `the generator ran ${ms(generatorLagMs?.p95)} ms late (p95; at most ${MOST_LAG_MS})`;
  const why = replaysFit(result)
    ? `${lag}. Use ${fullRooms === rooms ? "light clients, " : ""}more workers, fewer rooms, or another machine`
    : "the replays do not fit the server's rooms. Give its seed as --seed, and its condition in --join-options";
  return [
    ...limits.map(({ figure, bound, limit, value, held }) => ({
      good: held,
      text: `${held ? "Held" : "Broken"}: ${figure} is ${value ?? "not measured"}, and must be at ${bound} ${limit}.`,
    })),
    ...(valid ? [] : [{ good: false, text: `Not valid: ${why}.` }]),
    ...(interrupted ? [{ good: false, text: "Interrupted before the end." }] : []),
  ];
}

export function momentLine({ atS, ramping, playing, errors, extraTripMs, patchGapMs, server }: Moment): string {
  return [
    `${atS.toFixed(0)} s${ramping ? " (ramp)" : ""}: ${count(playing, "bot")}`,
    `extra trip p99 ${ms(extraTripMs?.p99)} ms`,
    `patch gap p99 ${ms(patchGapMs?.p99)} ms`,
    count(errors, "error"),
    ...(server ? [`server ${server.cpuPercent.toFixed(0)}% CPU`] : []),
  ].join(", ");
}

export function searchRows({ runs }: Search): Rows {
  const rows = runs.map(({ rooms, extraTripMs, server, valid, interrupted, limits }) => {
    const broken = limits.filter(({ held }) => !held).map(({ figure }) => figure);
    const outcome = interrupted
      ? "interrupted"
      : valid
        ? broken.length
          ? `broke ${broken.join(", ")}`
          : "held"
        : "not valid";
    return [rooms, ms(extraTripMs?.p99), server?.cpuPercent ?? "-", outcome];
  });
  return { head: ["Rooms", "Extra trip p99 (ms)", "Server CPU (%)", "Outcome"], rows };
}

export function searchVerdict({ mostRooms, stoppedBy }: Search): string {
  const why = {
    limits: "More broke them",
    generator: "The generator could not play more, so the server may hold more",
    maxRooms: "No more were tried",
    interrupt: "The search was interrupted",
  };
  return `${count(mostRooms, "room")} stayed within the limits. ${why[stoppedBy]}.`;
}

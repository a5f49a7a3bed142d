import { LagroomError, quote } from "../../core/error.ts";
import { median } from "../median.ts";
import { unitMsOf } from "./cells.ts";
import { fpingHostIn, isPingLine, roundTripIn, sequenceIn } from "./reply.ts";
import { checkCount, checkedRtt, gaps, type RoundTrips } from "./samples.ts";
import { type Arrival, sendTimesMs, unstamped } from "./stamps.ts";

// A logger may put its own words before any of these.
const UNIX_HEADER = /(?:^[Pp]ing|(?<![A-Za-z])PING6?)[ (].*\d|\[Connected\]/;
/** Linux gives the size as `56(84)` and counts from 1. macOS and irtt count from 0. */
const LINUX_SIZE = /\d+\(\d+\)/;
const UNIX_SUMMARY = /(?<![\w.])(\d+) [^\d,]{1,60}, (\d+) [^%]{1,80}%(?:[^,]{0,60}, \D{1,30}(\d+) ?ms)?/;
/** irtt's and fping's. */
const SLASHED_SUMMARY = /(?:packets sent\/received:|xmt\/rcv\/%loss =) (\d+)\/(\d+)/;
const IRTT_DURATION = /duration: (?:(\d+)h)?(?:(\d+)m)?([\d.]+)(m?s) \(wait ([\d.]+)(\S?s)\)/;
/** `fping -q -C` prints a host's samples on one line, with `-` for a lost one. */
const FPING_LIST = /^(\S+) +:((?: (?:\d+\.\d+|\d+|-)){2,})$/;
const WINDOWS_HEADING = /:$/;
const WINDOWS_SUMMARY = / = ?\d/;
const SENTENCE = /[.。]$|\uFFFD.?$/;

const SEQUENCES = 0x10000;
/** A longer jump to a run's first number, or back to 0 or 1, is a cut in the log and not loss. */
const LONGEST_SILENCE = 60;
const USUAL_INTERVAL_MS = 1000;

interface Log {
  rttsMs: (number | null)[];
  /** For each line with a reply, the ping's place in `rttsMs`. */
  places: Map<number, number>;
  /** From a summary. */
  intervalMs?: number;
  received?: number;
}

export function isPingLog(lines: string[]): boolean {
  return lines.some((line) => isPingLine(line) || FPING_LIST.test(line) || SLASHED_SUMMARY.test(line));
}

/** The output of ping, fping or irtt, with or without a time on each line. */
export function parsePing(lines: string[]): RoundTrips {
  const { texts, stamps } = unstamped(lines, lines.find((line) => /[=<]\d|\], /.test(line) && isPingLine(line)) ?? "");
  checkOneHost(texts);
  const { rttsMs, places, intervalMs, received } = logIn(texts);
  if (received && places.size === 0) {
    throw new LagroomError("It has only a summary, with no samples. Record it again without -q.");
  }

  const arrivals: Arrival[] = [];
  let waiting: (typeof stamps)[number];
  texts.forEach((text, index) => {
    const at = places.get(index);
    // A stamp on a line of its own is for the reply that follows it.
    if (at === undefined) return void (waiting = text === "" ? (stamps[index] ?? waiting) : waiting);
    const stamp = stamps[index] ?? waiting;
    if (stamp) arrivals.push({ ...stamp, at, rttMs: stamps[index] ? rttsMs[at]! : 0 });
    waiting = undefined;
  });
  const likelyMs = intervalMs || USUAL_INTERVAL_MS;
  const stampedMs = sendTimesMs(rttsMs.length, arrivals, likelyMs);
  const stepMs = stampedMs ? median(gaps(stampedMs)) : likelyMs;
  const basis = stampedMs || intervalMs ? "as the log shows" : "as is usual: the log does not say otherwise";
  return {
    timesMs: stampedMs ?? rttsMs.map((_, i) => i * stepMs),
    rttsMs,
    notes: [`Pings are ${Math.round(stepMs)} ms apart, ${basis}.`],
  };
}

function logIn(lines: string[]): Log {
  if (lines.some((line) => sequenceIn(line) !== undefined)) return numbered(lines);
  if (lines.some((line) => FPING_LIST.test(line))) return listed(lines);
  return lines.some((line) => UNIX_SUMMARY.test(line) || SLASHED_SUMMARY.test(line))
    ? numbered(lines)
    : unnumbered(lines);
}

function checkOneHost(lines: string[]): void {
  const hosts = [...new Set(lines.flatMap((line) => fpingHostIn(line) ?? FPING_LIST.exec(line)?.[1] ?? []))];
  if (hosts.length < 2) return;
  throw new LagroomError(`It has pings to both ${quote(hosts[0])} and ${quote(hosts[1])}. Keep one host's lines.`);
}

const listIn = (line: string): string[] => FPING_LIST.exec(line)?.[2]!.trim().split(" ") ?? [];

/** The pings sent and received, and perhaps the time that they took. The list that closes `fping -C` is a summary too. */
function summaryIn(line: string): number[] {
  const list = listIn(line);
  if (list.length > 0) return [list.length, list.filter((text) => text !== "-").length];
  return (SLASHED_SUMMARY.exec(line) ?? UNIX_SUMMARY.exec(line))?.slice(1).map(Number) ?? [];
}

function listed(lines: string[]): Log {
  const rttsMs = lines.flatMap((line, index) => {
    return listIn(line).map((text) => (text === "-" ? null : checkedRtt(Number(text), index)));
  });
  return { rttsMs, places: new Map() };
}

/** The time from irtt's first ping to its last. */
function irttSpanMs(line: string): number | undefined {
  const match = IRTT_DURATION.exec(line);
  if (!match) return undefined;
  const [, hours = 0, minutes = 0, rest, restUnit, wait, waitUnit] = match;
  return 60_000 * (60 * +hours + +minutes) + +rest! * unitMsOf(restUnit!)! - +wait! * (unitMsOf(waitUnit!) ?? 0);
}

/** Linux, macOS, fping and irtt: a lost ping may show only as a missing number, and a late reply may follow its time-out. */
function numbered(lines: string[]): Log {
  const log: Log = { rttsMs: [], places: new Map() };
  const { rttsMs } = log;
  /** Where this run of ping starts in the log, and the sequence number that its newest sample has. */
  let run: { start: number; newest?: number; skipped?: number; spanMs?: number; fping?: boolean } = { start: 0 };
  const growTo = (length: number): void => {
    checkCount(length);
    while (rttsMs.length < length) rttsMs.push(null);
  };

  lines.forEach((line, index) => {
    const sequence = sequenceIn(line);
    if (sequence === undefined) {
      const [sent = 0, received = 0, totalMs] = summaryIn(line);
      if (UNIX_HEADER.test(line)) {
        run = {
          start: rttsMs.length,
          newest: LINUX_SIZE.test(line) ? 0 : line.includes("[Connected]") ? -1 : undefined,
        };
      }
      run.spanMs ??= totalMs || irttSpanMs(line);
      if (!sent) return;
      log.received ||= received;
      // Only the summary knows of the last pings that were lost, and whether a jump at the start was loss too.
      const samples = rttsMs.splice(run.start);
      if (received <= samples.length) growTo(run.start + (run.skipped ?? 0));
      const shift = rttsMs.length - run.start;
      if (shift > 0) for (const [from, at] of log.places) if (at >= run.start) log.places.set(from, at + shift);
      for (const sample of samples) rttsMs.push(sample);
      growTo(Math.min(run.start + sent, rttsMs.length + sent - received));
      if (run.spanMs && sent > 1) log.intervalMs ??= run.spanMs / (sent - 1);
      // fping has no heading that would start its next run.
      if (run.fping) run = { start: rttsMs.length };
      return;
    }
    const rttMs = roundTripIn(line, index);
    let at = rttsMs.length - 1 + wrapped(sequence - (run.newest ?? sequence - 1));
    const repeated = rttMs !== null && (at < run.start || typeof rttsMs[at] === "number") && !line.includes("DUP");
    const trimmed = rttsMs.length === run.start && at - run.start > LONGEST_SILENCE;
    if (trimmed || (sequence <= 1 && (repeated || at > rttsMs.length + LONGEST_SILENCE))) {
      run = { start: rttsMs.length, skipped: trimmed ? at - run.start : 0 };
      at = run.start;
    }
    if (at < run.start) return;
    // fping counts from 0, and its old versions print nothing for a lost ping.
    if (rttsMs.length === run.start && fpingHostIn(line)) Object.assign(run, { fping: true, skipped: sequence });
    if (at >= rttsMs.length) run.newest = sequence;
    growTo(at + 1);
    if (rttMs === null || rttsMs[at] !== null) return;
    rttsMs[at] = rttMs;
    log.places.set(index, at);
  });
  return log;
}

/** Sequence numbers have 16 bits, and wrap after 18 hours. */
function wrapped(step: number): number {
  const forward = ((step % SEQUENCES) + SEQUENCES) % SEQUENCES;
  return forward < SEQUENCES / 2 ? forward : forward - SEQUENCES;
}

/** Windows: between the heading and the summary, each sentence that is not a reply is a lost ping. */
function unnumbered(lines: string[]): Log {
  const rttsMs: Log["rttsMs"] = [];
  const places: Log["places"] = new Map();
  let place: "top" | "run" | "summary" = "top";
  lines.forEach((line, index) => {
    const rttMs = line.includes(":") && !line.includes("= ") ? roundTripIn(line, index) : null;
    if (rttMs !== null) {
      places.set(index, rttsMs.push(rttMs) - 1);
      place = "run";
    } else if (WINDOWS_HEADING.test(line)) {
      if (place === "top") rttsMs.length = 0;
      place = "run";
    } else if (WINDOWS_SUMMARY.test(line)) place = "summary";
    else if (place !== "summary" && SENTENCE.test(line)) rttsMs.push(null);
  });
  checkCount(rttsMs.length);
  return { rttsMs, places };
}

import { checkCount, checkedRtt, type RoundTrips } from "./samples.ts";

// No pattern relies on a word, since ping speaks the system's language, often in a code page that we do not decode.
const SEQUENCE = /(?:seq|icmp_req)\w*[= ](\d+)/i;
const HOPS = /(?:ttl|hlim)=\d+/i;
/** The last figure with a unit. A summary's figures have a space after `=`. */
const ROUND_TRIP = /^.*(?:=|(<) ?)(\d+(?:[.,]\d+)?)\s?(?:ms|[^\s -~])/i;
const TIMESTAMP = /^\[(\d+[.,]\d+)\]/;
const UNIX_HEADER = /^PING\b.*\d/i;
/** Linux gives the size as `56(84)` and counts from 1. macOS counts from 0. */
const LINUX_SIZE = /\d+\(\d+\)/;
const UNIX_SUMMARY = /^(\d+) [^\d,]+, (\d+) [^%]+%(?:[^,]*, \D+(\d+) ?ms)?/;
const WINDOWS_HEADING = /:$/;
const WINDOWS_SUMMARY = / = ?\d/;
const SENTENCE = /[.。]$|\uFFFD.?$/;

const SEQUENCES = 0x10000;
/** A longer jump to a run's first number, or back to 0 or 1, is a cut in the log and not loss. */
const LONGEST_SILENCE = 60;
const UNDER_1_MS = 0.5;
const USUAL_INTERVAL_MS = 1000;

interface Log {
  rttsMs: (number | null)[];
  intervalMs?: number;
}

/** Whether only ping would print this line. */
export function isPingLine(line: string): boolean {
  return /seq=\d|icmp_seq \d|ttl=\d|: \S+ ?(=|< ?)\d+ ?(ms|[^ -~])|^ping(ing)? \S+ .*\d\)? (data )?bytes/i.test(line);
}

export function parsePing(lines: string[]): RoundTrips {
  const { rttsMs, intervalMs } = lines.some((line) => SEQUENCE.test(line)) ? numbered(lines) : unnumbered(lines);
  const stepMs = intervalMs && intervalMs > 0 ? intervalMs : USUAL_INTERVAL_MS;
  const basis = stepMs === intervalMs ? "as the log shows" : "as is usual: the log does not say";
  return {
    timesMs: rttsMs.map((_, i) => i * stepMs),
    rttsMs,
    notes: [`Pings are ${Math.round(stepMs)} ms apart, ${basis}.`],
  };
}

function roundTripIn(line: string, index: number): number | null {
  const match = ROUND_TRIP.exec(line.replace(SEQUENCE, "").replace(HOPS, ""));
  if (!match) return null;
  return match[1] ? UNDER_1_MS : checkedRtt(Number(match[2]!.replace(",", ".")), index);
}

/** Linux and macOS: a lost ping may show only as a missing number, and a late reply may follow its time-out. */
function numbered(lines: string[]): Log {
  const log: Log = { rttsMs: [] };
  const { rttsMs } = log;
  /** Where this run of ping starts in the log, and the sequence number that its newest sample has. */
  let run: { start: number; newest?: number; skipped?: number; stamp?: [at: number, ms: number] } = { start: 0 };
  const growTo = (length: number): void => {
    checkCount(length);
    while (rttsMs.length < length) rttsMs.push(null);
  };

  lines.forEach((line, index) => {
    const digits = SEQUENCE.exec(line)?.[1];
    if (digits === undefined) {
      const [, sent = 0, received = 0, totalMs = 0] = UNIX_SUMMARY.exec(line)?.map(Number) ?? [];
      if (UNIX_HEADER.test(line)) run = { start: rttsMs.length, newest: LINUX_SIZE.test(line) ? 0 : undefined };
      if (!sent) return;
      // Only the summary knows of the last pings that were lost, and whether a jump at the start was loss too.
      const samples = rttsMs.splice(run.start);
      if (received <= samples.length) growTo(run.start + (run.skipped ?? 0));
      for (const sample of samples) rttsMs.push(sample);
      growTo(Math.min(run.start + sent, rttsMs.length + sent - received));
      if (totalMs && sent > 1) log.intervalMs ??= totalMs / (sent - 1);
      return;
    }
    const sequence = Number(digits);
    const rttMs = roundTripIn(line, index);
    let at = rttsMs.length - 1 + wrapped(sequence - (run.newest ?? sequence - 1));
    const repeated = rttMs !== null && (at < run.start || typeof rttsMs[at] === "number") && !line.includes("DUP");
    const trimmed = rttsMs.length === run.start && at - run.start > LONGEST_SILENCE;
    if (trimmed || (sequence <= 1 && (repeated || at > rttsMs.length + LONGEST_SILENCE))) {
      run = { start: rttsMs.length, skipped: trimmed ? at - run.start : 0 };
      at = run.start;
    }
    if (at < run.start) return;
    if (at >= rttsMs.length) run.newest = sequence;
    growTo(at + 1);
    rttsMs[at] ??= rttMs;

    const stamp = rttMs === null ? undefined : TIMESTAMP.exec(line)?.[1];
    if (!stamp) return;
    const sentMs = 1000 * Number(stamp.replace(",", ".")) - rttMs!;
    run.stamp ??= [at, sentMs];
    if (at > run.stamp[0]) log.intervalMs = (sentMs - run.stamp[1]) / (at - run.stamp[0]);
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
  let place: "top" | "run" | "summary" = "top";
  lines.forEach((line, index) => {
    const rttMs = line.includes(":") && !line.includes("= ") ? roundTripIn(line, index) : null;
    if (rttMs !== null) {
      rttsMs.push(rttMs);
      place = "run";
    } else if (WINDOWS_HEADING.test(line)) {
      if (place === "top") rttsMs.length = 0;
      place = "run";
    } else if (WINDOWS_SUMMARY.test(line)) place = "summary";
    else if (place !== "summary" && SENTENCE.test(line)) rttsMs.push(null);
  });
  checkCount(rttsMs.length);
  return { rttsMs };
}

import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { median } from "../median.ts";
import type { CapacityTrace, DelayTrace } from "../profile.ts";
import { hasHeader, namesDelay } from "./layout.ts";
import { refuseOthers } from "./others.ts";
import { isPingLog, parsePing } from "./ping.ts";
import { checkCount, gaps, lineError, type RoundTrips } from "./samples.ts";
import { parseTable } from "./table.ts";

/** What a ping log or a table held. Its `trace` gives each direction half of each round trip. */
export interface DelayRecording {
  format: "ping" | "table";
  trace: DelayTrace;
  replies: number;
  lost: number;
  medianRttMs: number;
  /** What was assumed, in sentences for the user. */
  notes: string[];
}

/** What a mahimahi file held. */
export interface CapacityRecording {
  format: "mahimahi";
  trace: CapacityTrace;
  chances: number;
  meanKbps: number;
  longestGapMs: number;
}

export type Recording = DelayRecording | CapacityRecording;

export interface TraceOptions {
  /** The name of a table's column of delays. Default: the only one whose name says so. */
  column?: string;
}

const options = z.strictObject({ column: z.string().trim().min(1).optional() });

const LONGEST_LINE = 2000;
const CHANCE_BITS = 1500 * 8;
const WHOLE_NUMBER = /^\d+$/;

/** Reads the text of a ping log, a table of time and delay, or a mahimahi file. */
export function parseTrace(text: string, given: TraceOptions = {}): Recording {
  const { column } = parse("trace options", options, given);
  const raw = stripVTControlCharacters(text.normalize("NFKC"))
    .replace(/^\uFEFF|^```.*/gm, "")
    .split(/\r\n|\r|\n/);
  const long = raw.findIndex((line) => line.length > LONGEST_LINE);
  if (long >= 0) throw lineError(long, `it is over ${LONGEST_LINE} characters long, so this is not a trace.`);
  const lines = raw.map((line) => line.trim());
  const top = lines.filter(Boolean).slice(0, 1000);
  if (top.length === 0) throw new LagroomError("It is empty.");
  refuseOthers(top);
  // A table's notes may quote ping.
  if (column !== undefined || hasHeader(raw)) return fromRoundTrips("table", parseTable(raw, column));
  if (isPingLog(lines)) return fromRoundTrips("ping", parsePing(lines));
  const first = top.findIndex((line) => WHOLE_NUMBER.test(line));
  const bare = top.filter((line) => WHOLE_NUMBER.test(line)).length > top.length / 2;
  if (bare && !top.slice(0, first).some(namesDelay)) return parseMahimahi(lines);
  return fromRoundTrips("table", parseTable(raw));
}

function fromRoundTrips(format: "ping" | "table", { timesMs, rttsMs, notes }: RoundTrips): DelayRecording {
  const replies = rttsMs.filter((ms) => ms !== null);
  const lost = rttsMs.length - replies.length;
  if (replies.length === 0) throw new LagroomError(`It has no replies (${lost} lost), so there is no delay to replay.`);
  const periodMs = timesMs.at(-1)! + (median(gaps(timesMs)) || 1000);
  const delaysMs = rttsMs.map((ms) => ms && ms / 2);
  const trace: DelayTrace = { version: 1, kind: "delay", timesMs, delaysMs, periodMs };
  return { format, trace, replies: replies.length, lost, medianRttMs: Number(median(replies).toFixed(6)), notes };
}

function parseMahimahi(lines: string[]): CapacityRecording {
  const timesMs: number[] = [];
  const mend = 'A mahimahi file has one time in ms on each line, never falling. Head a list of delays with "rtt_ms".';
  lines.forEach((line, index) => {
    const title = timesMs.length === 0 && /^[^-\d].*\s/.test(line);
    if (line === "" || line.startsWith("#") || title) return;
    if (!WHOLE_NUMBER.test(line) || !Number.isSafeInteger(Number(line))) {
      throw lineError(index, `${quote(line)} is not a whole number. ${mend}`);
    }
    if (Number(line) < (timesMs.at(-1) ?? 0)) throw lineError(index, `${line} is less than the line before. ${mend}`);
    checkCount(timesMs.push(Number(line)));
  });
  const periodMs = timesMs.at(-1);
  if (!periodMs) throw new LagroomError(`Its last time is 0. ${mend}`);
  return {
    format: "mahimahi",
    trace: { version: 1, kind: "capacity", timesMs },
    chances: timesMs.length,
    meanKbps: Math.round((timesMs.length * CHANCE_BITS) / periodMs),
    longestGapMs: gaps(timesMs).reduce((a, b) => Math.max(a, b), timesMs[0]!),
  };
}

import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { LagroomError } from "../core/error.ts";
import { parseLink } from "./parse.ts";
import { presetName, presets } from "./presets.ts";
import type { Link, Trace } from "./profile.ts";
import { parseTrace, type Recording, type TraceOptions } from "./trace/parse.ts";

/** The largest trace file that is read. It holds about three days of pings at one a second. */
export const MAX_TRACE_BYTES = 32 * 1024 * 1024;

/** Reads a ping log, a table of time and delay, or a mahimahi file. Put its `trace` in a profile. */
export function readTrace(path: string, options?: TraceOptions): Recording {
  return readWith(path, "a trace", (text) => parseTrace(text, options));
}

/** In a link, `FILE#NAME` chooses a table's column of delays. */
function traceAt(path: string): Trace {
  const [, file, column] = (!existsSync(path) && /^(.+)#([^#]+)$/.exec(path)) || [];
  return (file && existsSync(file) ? readTrace(file, { column }) : readTrace(path)).trace;
}

/**
 * Reads a `--link` argument: a preset's name, a one-way delay in ms, a JSON profile or scenario (or a `.json` file of
 * one), or a trace file. In JSON, `trace` may be a file's path, from the `.json` file's folder if there is one.
 * Never give it what a player sent.
 */
export function linkFromText(given: string): Link {
  const text = given.trim();
  if (Object.hasOwn(presets, text)) return presetName(text);
  if (/^-?[\d.]+ ?(ms)?$/.test(text)) return parseLink(Number(text.replace("ms", "")));
  if (text.startsWith("{")) return linkFromJson(text);
  if (/\.json$/i.test(text)) return readWith(text, "a link", (json) => linkFromJson(json, dirname(text)));
  if (!existsSync(text) && !/[./\\#]/.test(text)) return parseLink(text);
  const trace = traceAt(text);
  // mahimahi's files come in pairs, one for each direction.
  const direction = trace.kind === "capacity" && /\.(up|down)$/.exec(text.toLowerCase())?.[1];
  return direction ? { [direction]: { trace } } : { trace };
}

function linkFromJson(text: string, folder?: string): Link {
  const load = (key: string, value: unknown): unknown =>
    key === "trace" && typeof value === "string" ? traceAt(folder ? resolve(folder, value) : value) : value;
  try {
    return parseLink(JSON.parse(text, load));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const cause = error.message.replace(/\s+/g, " ");
    throw new LagroomError(`The link is not valid JSON, which has no comments or trailing commas: ${cause}.`);
  }
}

function readWith<T>(path: string, what: string, read: (text: string) => T): T {
  try {
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file?.isFile()) throw new LagroomError(file ? "It is not a file." : "There is no such file.");
    if (file.size > MAX_TRACE_BYTES) {
      throw new LagroomError(
        `It is over the limit of ${MAX_TRACE_BYTES / 2 ** 20} MB. Cut out the part that you need.`,
      );
    }
    return read(legacyHookDecode(readFileSync(path)));
  } catch (error) {
    if (!(error instanceof LagroomError || (error instanceof Error && "syscall" in error))) throw error;
    throw new LagroomError(`Cannot use ${path} as ${what}. ${error.message}`);
  }
}

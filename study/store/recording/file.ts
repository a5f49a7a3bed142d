import { readFileSync } from "node:fs";
import { z } from "zod";
import { LagroomError } from "../../../core/error.ts";
import { parse } from "../../../core/parse.ts";
import { appendAt } from "../disk.ts";
import type { Frame } from "./format.ts";
import { Recording } from "./parse.ts";
import { footer } from "./writer.ts";

export async function readRecording<View extends Frame = Frame>(path: string): Promise<Recording<View>> {
  parse("path of the recording", z.string(), path);
  try {
    return await Recording.open<View>(readFileSync(path));
  } catch (error) {
    throw error instanceof LagroomError ? new LagroomError(`Cannot read ${path}. ${error.message}`) : error;
  }
}

/** Undefined if it is missing, or if a power cut left nothing of it. */
export function readIfAny(path: string): Promise<Recording | undefined> {
  return readRecording(path).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof LagroomError || error.code === "ENOENT") return undefined;
    throw error;
  });
}

/** Gives a recording that a crash cut off the footer that other MCAP readers expect. It stays marked as incomplete. */
export async function sealRecording(path: string): Promise<void> {
  const recording = await readIfAny(path);
  if (recording && !recording.sealed) appendAt(path, recording.wholeBytes, footer(), true);
}

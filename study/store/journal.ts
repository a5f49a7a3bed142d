import { readFileSync } from "node:fs";
import { LagroomError } from "../../core/error.ts";
import { appendAt, writeWhole, writing } from "./disk.ts";
import { checkedEntry } from "./entries.ts";
import type { Entry, Stamped } from "./types.ts";

const FORMAT = { format: "lagroom-journal", version: 2 };
/** Version 2 is version 1 with these entries added. */
const SINCE_2: Entry["type"][] = ["unskip", "restore", "pause", "resume", "withdrawn", "device"];
/** Virtual time replaces the global one. */
const RealDate = Date;

export const now = (): string => new RealDate().toISOString();

/** Returns a file's version. Refuses one that is not of the format, or that a later Lagroom wrote. */
export function checkFormat(path: string, found: unknown, format: string, newest = 1): number {
  const { format: named, version } = (found ?? {}) as { format?: unknown; version?: unknown };
  if (named !== format) throw new LagroomError(`${path} is not a ${format} file.`);
  if (typeof version === "number" && Number.isInteger(version) && version >= 1 && version <= newest) return version;
  throw new LagroomError(
    `${path} has version ${String(version)}, and this Lagroom reads up to ${newest}. Update Lagroom.`,
  );
}

export function parseStored(where: string, text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw new LagroomError(`${where} is damaged: it is not JSON. Restore it from a copy.`);
  }
}

export function journalText(entries: Stamped<Entry>[]): string {
  return [FORMAT, ...entries].map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

/** A group's record of what happened: one JSON value a line, only ever added to. */
export class Journal {
  readonly entries: Stamped<Entry>[] = [];
  #size: number;
  #version: number;

  constructor(readonly path: string) {
    const bytes = readFileSync(path);
    // A last line without its end was cut off by a crash, before anyone was told that it was stored.
    this.#size = bytes.lastIndexOf("\n") + 1;
    const [head = "", ...lines] = bytes.toString("utf8", 0, this.#size).split("\n");
    this.#version = checkFormat(path, parseStored(`${path}:1`, head), FORMAT.format, FORMAT.version);
    lines.forEach((line, i) => {
      const where = `${path}:${i + 2}`;
      if (line.trim()) this.entries.push(checkedEntry(where, parseStored(where, line)));
    });
  }

  /** Throws a `DiskError` if the file cannot be added to. The blank line that it tries gives way to the next entry. */
  probe(): void {
    appendAt(this.path, this.#size, Buffer.from("\n"), false);
  }

  /** Returns once the entry is on the disk. Otherwise it throws a `DiskError`. */
  append(entry: Entry): void {
    if (this.#version < 2 && SINCE_2.includes(entry.type)) this.#upgrade();
    const line = `${JSON.stringify({ at: now(), ...entry })}\n`;
    const bytes = Buffer.from(line);
    appendAt(this.path, this.#size, bytes, true);
    this.#size += bytes.length;
    this.entries.push(JSON.parse(line) as Stamped<Entry>);
  }

  /** Changes the first line alone, so that an older Lagroom refuses the journal and does not misread it. */
  #upgrade(): void {
    const old = writing(this.path, () => readFileSync(this.path));
    const bytes = Buffer.concat([Buffer.from(journalText([])), old.subarray(old.indexOf("\n") + 1, this.#size)]);
    writeWhole(this.path, bytes);
    [this.#size, this.#version] = [bytes.length, FORMAT.version];
  }
}

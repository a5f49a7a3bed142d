import * as fs from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { LagroomError } from "../../core/error.ts";

const require = createRequire(import.meta.url);
export const PACKAGE_VERSION = (require("colyseus-lagroom/package.json") as { version: string }).version;

/** A write failed, and left the file as it was. */
export class DiskError extends LagroomError {
  constructor(path: string, cause: unknown) {
    const { code, message } = cause as NodeJS.ErrnoException;
    super(
      code === "ENOSPC" || code === "EDQUOT"
        ? `The disk is full: ${path} cannot be written. Free some space.`
        : `${path} cannot be written (${code ?? message}). Check that the disk is there, and that you may write to it.`,
      { cause },
    );
  }
}

export function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw error instanceof LagroomError ? error : new DiskError(path, error);
  }
}

function withFile(path: string, flags: string, use: (file: number) => void): void {
  const file = fs.openSync(path, flags);
  try {
    use(file);
  } finally {
    fs.closeSync(file);
  }
}

/**
 * Writes `data` at `size`, the length that the file is known to have, so that what a failed write left there is
 * replaced. The file is opened each time: one that was removed, or whose disk was, is an error and not a silent loss.
 */
export function appendAt(path: string, size: number, data: Uint8Array, sync: boolean): void {
  writing(path, () =>
    withFile(path, "r+", (file) => {
      if (fs.fstatSync(file).size > size) fs.ftruncateSync(file, size);
      for (let at = 0; at < data.length;) at += fs.writeSync(file, data, at, data.length - at, size + at);
      if (sync) fs.fdatasyncSync(file);
    }),
  );
}

/** After a crash the file is either as it was, or wholly new. */
export function writeWhole(path: string, data: string | Uint8Array): void {
  writing(path, () => {
    fs.writeFileSync(`${path}.part`, data, { flush: true });
    fs.renameSync(`${path}.part`, path);
    // Windows cannot open a folder, and journals its renames anyway.
    if (process.platform !== "win32") withFile(dirname(path), "r", fs.fsyncSync);
  });
}

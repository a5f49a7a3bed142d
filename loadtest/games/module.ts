import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { LagroomError } from "../../core/error.ts";
import { loading } from "../../core/loading.ts";
import { peer } from "../../core/peer.ts";

// A process that runs our own source can load TypeScript already.
let typescript: Promise<unknown> | undefined = import.meta.url.endsWith(".ts") ? Promise.resolve() : undefined;

/** Imports a user's file, which may be TypeScript. It shares this process's copy of every package. */
export async function importFile(what: string, file: string): Promise<Record<string, unknown>> {
  if (!existsSync(file)) throw new LagroomError(`Cannot load ${what}: there is no such file.`);
  if (/\.[cm]?tsx?$/.test(file))
    await loading(
      (typescript ??= peer("tsx", `Loading ${what}`, import("tsx/esm/api")).then(
        ({ register }) => register(),
        (error: unknown) => {
          // Newer versions of Node run plain TypeScript by themselves.
          if (!(process.features as { typescript?: unknown }).typescript) throw error;
        },
      )),
    );
  return loading(import(pathToFileURL(file).href) as Promise<Record<string, unknown>>).catch((cause: unknown) => {
    const { message = String(cause), stack = "" } = cause as Error;
    // The first frame that is the user's own shows where their code failed.
    const frame = stack.split("\n").find((line) => /^\s+at .*\//.test(line) && !/node:|node_modules/.test(line));
    throw new LagroomError(`Cannot load ${what}: ${message}${frame ? `\n${frame}` : ""}`, { cause });
  });
}

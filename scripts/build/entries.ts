import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };

export const ROOT = join(import.meta.dirname, "../..");

const targets = [...Object.values(manifest.exports), manifest.bin].flatMap((target) =>
  typeof target === "string" ? [target] : Object.values<string>(target),
);

/**
 * The modules that package.json exports or runs, as paths without an extension: `./dist/NAME.js` is built from
 * `NAME.ts`. A new entry needs only its line in `exports`.
 */
export const ENTRIES = targets.flatMap((target) => /^(?:\.\/)?dist\/(.+)\.js$/.exec(target)?.[1] ?? []);

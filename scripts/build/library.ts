import { builtinModules } from "node:module";
import { basename, join } from "node:path";
import { build, esmExternalRequirePlugin, normalizePath } from "vite";
import manifest from "../../package.json" with { type: "json" };
import { packageGameParts } from "../game-parts.ts";
import { fewChunksFor } from "./chunks.ts";
import { ENTRIES, ROOT } from "./entries.ts";
import { LICENCE_DATA, writeLicences } from "./licences.ts";
import { mcapBuildersOnly } from "./mcap.ts";

/** `startChild` looks for these beside the code that starts them, which is among the shared chunks. */
const CHILD_PROCESSES = ["loadtest/load/server", "loadtest/load/worker"];

/** Zod is installed for its types, which ours refer to. Loading its own files would take as long as Colyseus does. */
const BUNDLED_DEPENDENCIES = ["zod"];

const sourceOf = (name: string): string => normalizePath(join(ROOT, `${name}.ts`));

/**
 * Bundles the entries. What users install beside us stays an import, so that there is one copy of it. Development
 * dependencies are bundled, and their licences listed. Each module is in one chunk, whichever entries use it.
 */
export async function buildLibrary(): Promise<void> {
  const installed = Object.entries(manifest).flatMap(([field, packages]) =>
    /^(d|peerD|optionalD)ependencies$/.test(field) ? Object.keys(packages) : [],
  );
  const inputs = [
    ...ENTRIES.map((name) => [name, sourceOf(name)]),
    ...CHILD_PROCESSES.map((name) => [`chunks/${basename(name)}`, sourceOf(name)]),
  ];
  await build({
    root: ROOT,
    configFile: false,
    logLevel: "warn",
    ssr: { noExternal: true, external: installed.filter((name) => !BUNDLED_DEPENDENCIES.includes(name)) },
    plugins: [
      packageGameParts(),
      mcapBuildersOnly(),
      // A `require` left in a bundled library would put `node:module` into the chunk of helpers that pages load too.
      esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules], skipDuplicateCheck: true }),
    ],
    build: {
      ssr: true,
      target: "node20",
      emptyOutDir: false,
      license: { fileName: LICENCE_DATA },
      rolldownOptions: {
        input: Object.fromEntries(inputs),
        preserveEntrySignatures: "strict",
        treeshake: { moduleSideEffects: "no-external" },
        checks: { pluginTimings: false },
        output: {
          codeSplitting: { groups: fewChunksFor(sourceOf("index"), ENTRIES.map(sourceOf)) },
          chunkFileNames: "chunks/[name]-[hash].js",
          comments: { jsdoc: false },
          polyfillRequire: false,
        },
      },
    },
  });
  writeLicences(join(ROOT, "dist"));
}

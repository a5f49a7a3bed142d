import { fileURLToPath } from "node:url";
import { normalizePath, type Plugin } from "vite";

const WRITER = "study/store/recording/writer.ts";
const BUILDERS = "\0mcap-builders";

const fileOf = (name: string): string =>
  JSON.stringify(normalizePath(fileURLToPath(new URL(name, import.meta.resolve("@mcap/core")))));

/**
 * Gives the recordings' writer MCAP's two builders alone. Through the library's index, its readers would share their
 * chunk, and every server would load them at import.
 */
export const mcapBuildersOnly = (): Plugin => ({
  name: "mcap-builders-only",
  enforce: "pre",
  resolveId: (source, importer) => (source === "@mcap/core" && importer?.endsWith(WRITER) ? BUILDERS : null),
  load: (id) =>
    id === BUILDERS
      ? `export { ChunkBuilder as McapChunkBuilder } from ${fileOf("ChunkBuilder.js")};
         export { McapRecordBuilder } from ${fileOf("McapRecordBuilder.js")};`
      : null,
});

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";
import { sharing } from "./scripts/build/sharing.ts";
import { recordedThrow } from "./scripts/throw/plugin.ts";

const root = join(import.meta.dirname, "client/app");

export default defineConfig({
  root,
  // The page works under any path.
  base: "./",
  logLevel: "warn",
  plugins: [sharing(), recordedThrow(), compression({ algorithms: ["gzip"], include: /\.(js|css)$/ })],
  build: {
    outDir: join(import.meta.dirname, "dist/page"),
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
    // Rapier is one large chunk, which is loaded only by the games that need it.
    chunkSizeWarningLimit: 5000,
    rolldownOptions: {
      // Recording the landing page's throw is known to take most of the build.
      checks: { pluginTimings: false },
      input: readdirSync(root)
        .filter((file) => file.endsWith(".html"))
        .map((file) => join(root, file)),
    },
  },
});

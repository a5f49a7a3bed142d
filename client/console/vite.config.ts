import { join } from "node:path";
import { defineConfig } from "vite";
import { sharing } from "../../scripts/build/sharing.ts";

const root = import.meta.dirname;
const pages = ["index.html", "replay/index.html"].map((page) => join(root, page));

export default defineConfig({
  root,
  base: "./",
  logLevel: "warn",
  plugins: [sharing()],
  build: {
    outDir: "../../dist/console",
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 5000,
    // A replay only draws, so it never loads Rapier, and the package needs no further copy.
    rolldownOptions: { input: pages, external: ["@dimforge/rapier3d-compat"] },
  },
});

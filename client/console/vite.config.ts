import { join } from "node:path";
import { defineConfig } from "vite";
import { gameParts, PAGE_PARTS } from "../../scripts/game-parts.ts";

const root = import.meta.dirname;
const pages = ["index.html", "replay/index.html"].map((page) => join(root, page));

export default defineConfig({
  root,
  base: "./",
  logLevel: "warn",
  // A replay only draws. The games' clients would bring a second copy of Rapier into the package.
  plugins: [gameParts(PAGE_PARTS.filter((part) => part !== "client"))],
  build: {
    outDir: "../../dist/console",
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 5000,
    rolldownOptions: { input: pages },
  },
});

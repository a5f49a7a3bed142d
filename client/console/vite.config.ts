import { join } from "node:path";
import { defineConfig } from "vite";

const root = import.meta.dirname;
const pages = ["index.html", "replay/index.html"].map((page) => join(root, page));

export default defineConfig({
  root,
  base: "./",
  logLevel: "warn",
  build: {
    outDir: "../../dist/console",
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 5000,
    rolldownOptions: { input: pages },
  },
});

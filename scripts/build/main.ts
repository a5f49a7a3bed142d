// `npm run build` makes dist/ anew. `npm run build -- page console` makes only the parts that it names.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { oneOf } from "../../core/error.ts";
import { ROOT } from "./entries.ts";
import { buildLibrary } from "./library.ts";
import { buildTypes } from "./types.ts";

let games: Promise<void> | undefined;

/** The page and the console both serve the games' bundles. */
const withGames = (config: string) => () =>
  Promise.all([
    build({ configFile: join(ROOT, config) }),
    (games ??= import("./games.ts").then(({ buildGames }) => buildGames())),
  ]);

const PARTS = {
  page: withGames("vite.config.ts"),
  console: withGames("client/console/vite.config.ts"),
  library: buildLibrary,
  types: buildTypes,
};

const all = Object.keys(PARTS) as (keyof typeof PARTS)[];
const named = process.argv.slice(2).map((name) => oneOf("part of the build", name, all));
if (named.length === 0) rmSync(join(ROOT, "dist"), { recursive: true, force: true });
mkdirSync(join(ROOT, "dist"), { recursive: true });
await Promise.all((named.length > 0 ? named : all).map((name) => PARTS[name]()));

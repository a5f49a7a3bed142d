// Bundles a game's client and scene for browsers. Its definition, room and bot are not reached, so they stay private.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Loader, Message, PartialMessage, Plugin } from "esbuild";
import { LagroomError } from "../../core/error.ts";
import { peer } from "../../core/peer.ts";
import { fileOfGame } from "../define.ts";
import type { Game } from "../game.ts";
import { SHARED } from "./shared.ts";

/** What browsers get of a game. Each file's name changes with its contents. */
export interface Bundle {
  /** The names of those of the `files` that the page asks for. */
  entries: { client: string; scene: string; picture?: string };
  files: Map<string, Buffer>;
}

const SERVER_ONLY = /^(node:.+|colyseus|@colyseus\/core|colyseus-lagroom(\/loadtest|\/study)?)$/;
const UNCOPIED = "tsc does not copy such files to its output folder.";
const ASSET = /new URL\(\s*(["'])([^"':]+)\1,\s*import\.meta\.url,?\s*\)/g;

/** The path that a part of a definition imports. It is read from the function's text, since to call it would load three. */
function importOf(game: Game, part: "client" | "scene"): string {
  const path = /\bimport\(\s*["'`]([^"'`]+)["'`]/.exec(String(game[part]))?.[1];
  if (path) return path;
  throw new LagroomError(
    `The page cannot find the ${part} of ${game.name}. Put it in a file, and write ${part}: () => import("./${part}.ts"). ` +
      "A build must keep that `import()`, so compile to ES modules, and do not bundle the game into one file.",
  );
}

function addAsset(files: Bundle["files"], path: string): string {
  const bytes = readFileSync(path);
  const { name, ext } = parse(path);
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 8);
  const named = `${name}-${hash}${ext}`.replace(/[^\w.-]/g, "_");
  files.set(named, bytes);
  return named;
}

/** Leaves the shared packages to the page, and refuses those that no browser can run. */
const imports: Plugin = {
  name: "imports",
  setup(build) {
    build.onResolve({ filter: /^[^.]/ }, ({ path, kind, importer }) => {
      // A library may guard its `require`, or never reach it.
      if (kind === "require-call" && Object.hasOwn(SHARED, path) && !importer.includes("node_modules"))
        return { errors: [{ text: `A browser cannot require ${path}. Set "type": "module" in package.json.` }] };
      if (Object.hasOwn(SHARED, path)) return { path: `../../shared/${SHARED[path]}.js`, external: true };
      if (!SERVER_ONLY.test(path)) return undefined;
      // A client also runs in Node, as a bot's, where it may load what a browser never asks for.
      if (kind === "dynamic-import") return { external: true };
      const text = `A browser cannot load ${path}. Keep it out of what the client and scene import, or write \`import type\`.`;
      return { errors: [{ text }] };
    });
  },
};

/** Adds each file that the code names as `new URL("./file", import.meta.url)`. */
const assets = (files: Bundle["files"]): Plugin => ({
  name: "assets",
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jt]sx?$/ }, ({ path }) => {
      const code = readFileSync(path, "utf8");
      const errors: PartialMessage[] = [];
      const contents = code.replace(ASSET, (written, _quote, named: string, offset: number) => {
        const file = resolve(dirname(path), named);
        const found = statSync(file, { throwIfNoEntry: false });
        if (found?.isFile()) return written.replace(named, `./${addAsset(files, file)}`);
        const lines = code.slice(0, offset).split("\n");
        // A comment may name a file that is not there, and so may a library, for a feature that is not in use.
        if (!found && !/^\s*\/?\*|\/\//.test(lines.at(-1)!) && !path.includes("node_modules"))
          errors.push({ text: `There is no file ${file}. ${UNCOPIED}`, location: { file: path, line: lines.length } });
        return written;
      });
      if (errors.length > 0) return { errors };
      return contents === code ? undefined : { contents, loader: extname(path).replace(/^\.[cm]?/, "") as Loader };
    });
  },
});

/** The only message without a place is that of a missing client or scene. */
const told = (game: Game, { location, text }: Message): string =>
  location
    ? `${location.file}:${location.line}: ${text}`
    : `${text} from ${fileOfGame(game)}. Write each import() in the file that calls defineGame.`;

/** Bundles a game that has a scene. The page serves the files from `games/NAME/`. */
export async function bundleGame(game: Game, plugins: Plugin[] = []): Promise<Bundle> {
  const entryPoints = { client: importOf(game, "client"), scene: importOf(game, "scene") };
  const { build } = await peer("esbuild", `Showing ${game.name} in the page`, import("esbuild"));
  const files: Bundle["files"] = new Map();
  const { outputFiles, metafile } = await build({
    absWorkingDir: dirname(fileOfGame(game)),
    entryPoints,
    // Nothing is written there.
    outdir: "bundle",
    write: false,
    metafile: true,
    entryNames: "[name]-[hash]",
    chunkNames: "chunk-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    minify: true,
    logLevel: "silent",
    plugins: [...plugins, imports, assets(files)],
  }).catch((cause: Error & { errors?: Message[] }) => {
    const why = cause.errors?.map((message) => told(game, message)).join("\n") ?? cause.message;
    throw new LagroomError(`Cannot bundle ${game.name} for the page.\n${why}`, { cause });
  });
  const names = outputFiles.map(({ path }) => basename(path));
  outputFiles.forEach(({ contents }, i) => files.set(names[i]!, Buffer.from(contents)));
  const entry = (part: string): string => names.find((name) => name.startsWith(`${part}-`) && name.endsWith(".js"))!;
  for (const [part, path] of Object.entries(entryPoints))
    if (!metafile.outputs[`bundle/${entry(part)}`]!.exports.includes("default"))
      throw new LagroomError(`The page takes the ${part} of ${game.name} from ${path}, which has no default export.`);
  const { picture } = game;
  if (picture && !existsSync(picture))
    throw new LagroomError(
      `The picture of ${game.name} must be a file on the server, and there is none at ${picture}. ${UNCOPIED}`,
    );
  return {
    entries: {
      client: entry("client"),
      scene: entry("scene"),
      picture: picture && addAsset(files, fileURLToPath(picture)),
    },
    files,
  };
}

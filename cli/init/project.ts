// Writes the project of `lagroom init`: the files of template/, and those that npm would not pack or that depend on this copy.
import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { LagroomError } from "../../core/error.ts";
import { PACKAGE_ROOT } from "../../core/package.ts";
import { findOrigin, manifest } from "./origin.ts";

type Files = Record<string, string | Buffer>;

const DEPENDENCIES = [
  "@colyseus/core",
  "@colyseus/schema",
  "@colyseus/sdk",
  "@colyseus/ws-transport",
  "express",
  "three",
  "tsx",
  "vite",
];
const DEV_DEPENDENCIES = [
  "@types/express",
  "@types/mocha",
  "@types/node",
  "@types/three",
  "@types/ws",
  "mocha",
  "typescript",
];
/** A new repository often has these, and the project works without ours. */
const DISPENSABLE = ["README.md", ".gitignore"];
const VENDORED = `vendor/${manifest.name}`;

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

const uninstalledDependencies = manifest.devDependencies ?? manifest.uninstalledDependencies;
const versionsOf = (names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, (manifest.dependencies[name] ?? uninstalledDependencies?.[name])!]));

function filesIn(folder: string, prefix = ""): Files {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => !name.split(sep).includes("node_modules") && statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [join(prefix, name), readFileSync(join(folder, name))]));
}

/** How the project names this package, and the files that this needs. */
function dependency(folder: string): { spec: string; files?: Files } {
  const origin = findOrigin();
  const local = (path: string): string => `file:${relative(folder, path).replaceAll(sep, "/")}`;
  if (!origin) {
    // npm would run a folder's `prepare` script, and install its development dependencies.
    const stripped = json({ ...manifest, scripts: undefined, devDependencies: undefined, uninstalledDependencies });
    return {
      spec: `file:${VENDORED}`,
      files: { ...filesIn(PACKAGE_ROOT, VENDORED), [join(VENDORED, "package.json")]: stripped },
    };
  }
  if ("spec" in origin) return origin;
  if ("tarball" in origin) return { spec: local(origin.tarball) };
  const why = "# A link to the checkout would bring its own copies of Colyseus and three, so npm packs it instead.";
  return { spec: local(origin.checkout), files: { ".npmrc": `${why}\ninstall-links=true\n` } };
}

function projectFiles(folder: string): Files {
  const { spec, files } = dependency(folder);
  const name =
    basename(folder)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "my-game";
  return {
    ...filesIn(join(PACKAGE_ROOT, "template")),
    ...files,
    ".gitignore": "node_modules\n/page/dist\n/lagroom-data\n",
    "package.json": json({
      name,
      private: true,
      type: "module",
      engines: manifest.engines,
      scripts: {
        start: "tsx src/index.ts",
        dev: "tsx watch --include page --exclude page/dist src/index.ts",
        test: "mocha --node-option import=tsx --exit --timeout 20000 test/*.test.ts",
        loadtest: "lagroom loadtest my_room --script loadtest/example.ts --rooms 5 --duration 20 --preset wifi-home",
        typecheck: "tsc",
      },
      dependencies: Object.fromEntries(Object.entries({ ...versionsOf(DEPENDENCIES), [manifest.name]: spec }).sort()),
      devDependencies: versionsOf(DEV_DEPENDENCIES),
    }),
    "tsconfig.json": json({
      compilerOptions: {
        target: "es2023",
        module: "nodenext",
        strict: true,
        noEmit: true,
        allowImportingTsExtensions: true,
        skipLibCheck: true,
      },
      include: ["src", "page/*.ts", "test", "loadtest"],
    }),
  };
}

/** The path itself if something is there, or else a file that stands where one of its folders must be. */
function obstacle(path: string, isFolder = false): string | undefined {
  const above = dirname(path) === path ? undefined : obstacle(dirname(path), true);
  if (above || !lstatSync(path, { throwIfNoEntry: false })) return above;
  return isFolder && statSync(path, { throwIfNoEntry: false })?.isDirectory() ? undefined : path;
}

/** Writes all of the project or, if a file is in its way, none of it. Returns the user's files that stand in for ours. */
export function writeProject(folder: string): string[] {
  const files = Object.entries(projectFiles(folder));
  const taken = new Set(
    files.flatMap(([name]) => obstacle(join(folder, name)) ?? []).map((path) => relative(folder, path) || path),
  );
  const inTheWay = [...taken].filter((name) => !DISPENSABLE.includes(name));
  if (inTheWay.length > 0) {
    const names = `${inTheWay.slice(0, 5).join(", ")}${inTheWay.length > 5 ? " and more" : ""}`;
    throw new LagroomError(
      `Nothing was written in ${folder}, since these files are in the way: ${names}. Give a new folder.`,
    );
  }
  for (const [name, content] of files) {
    if (taken.has(name)) continue;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { flag: "wx" });
  }
  return [...taken];
}

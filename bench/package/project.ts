// Users' projects, which install the package as users do.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";

/** The least that a project with a Colyseus server and the SDK has. */
export const COLYSEUS = [
  "@colyseus/core@^0.18",
  "@colyseus/schema@^5",
  "@colyseus/ws-transport@^0.18",
  "@colyseus/sdk@^0.18",
];

// `npm run` tells its children where this repository is.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
);
const env = { ...Object.fromEntries(inherited), npm_config_audit: "false", npm_config_fund: "false" };

/** Resolves to what a command printed, and rejects with all of it if the command fails. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1e8 })).stdout;
  } catch (cause) {
    const { message, stdout } = cause as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`, { cause });
  }
}

export function write(dir: string, name: string, text: string): void {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), text);
}

export const install = (dir: string, ...args: string[]): Promise<string> =>
  run(dir, "npm", "install", "--prefer-offline", ...args);

/** Makes a project in `dir`, and runs `npm install` there with these arguments. */
export async function project(dir: string, ...args: string[]): Promise<string> {
  // `colyseus` would fetch uWebSockets.js from GitHub, and nothing here uses it.
  const overrides = { "uWebSockets.js": "npm:ws@^8" };
  write(dir, "package.json", JSON.stringify({ name: basename(dir), type: "module", overrides }));
  await install(dir, ...args);
  return dir;
}

export interface Tarball {
  path: string;
  size: number;
  files: { path: string }[];
}

/** Runs `npm pack` in `folder`, which builds it first unless `args` has `--ignore-scripts`. */
export async function pack(folder: string, destination: string, ...args: string[]): Promise<Tarball> {
  mkdirSync(destination, { recursive: true });
  const options = ["--json", "--foreground-scripts=false", "--pack-destination", destination];
  const [packed] = JSON.parse(await run(folder, "npm", "pack", ...options, ...args)) as [
    Tarball & { filename: string },
  ];
  return { ...packed, path: join(destination, packed.filename) };
}

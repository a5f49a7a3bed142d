// What the package costs a project that installs it. The benchmark and the package checks both measure it here.
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { median } from "simple-statistics";
import { build, type Rolldown } from "vite";
import { install, run, write } from "./project.ts";

export const TARGETS = { packages: 30, bytes: 40e6, importCpuShare: 0.5, impairmentBytes: 25e3, threeBytes: 40e3 };

/** What a page has without `/three`. Three's addons are not among them. */
export const PAGE_HAS = [/^three$/, /^@colyseus\//];

export interface Footprint {
  packages: number;
  /** As `du` counts them, in whole blocks. */
  bytes: number;
}

function footprint(dir: string): Footprint {
  const modules = join(dir, "node_modules");
  const { packages } = JSON.parse(readFileSync(join(modules, ".package-lock.json"), "utf8")) as { packages: object };
  const paths = readdirSync(modules, { recursive: true, encoding: "utf8" });
  const bytes = paths.reduce((sum, path) => sum + lstatSync(join(modules, path)).blocks * 512, 0);
  return { packages: Object.keys(packages).length, bytes };
}

/** Installs a tarball in the project in `dir`, and returns what that added. */
export async function addedBy(tarball: string, dir: string): Promise<Footprint> {
  const before = footprint(dir);
  await install(dir, tarball);
  const after = footprint(dir);
  return { packages: after.packages - before.packages, bytes: after.bytes - before.bytes };
}

/** Bundles all that an entry exports for a page, and returns its gzipped size. It throws if the entry needs Node. */
export async function browserBytes(dir: string, entry: string, external: RegExp[] = []): Promise<number> {
  write(dir, "page.js", `import * as all from "${entry}"; globalThis.all = all;`);
  const { output } = (await build({
    root: dir,
    configFile: false,
    logLevel: "error",
    plugins: [
      {
        name: "no-node",
        enforce: "pre",
        resolveId(id, importer) {
          if (id.startsWith("node:")) this.error(`${importer} imports ${id}, which a page does not have.`);
        },
      },
    ],
    build: { write: false, rolldownOptions: { input: join(dir, "page.js"), external } },
  })) as Rolldown.RolldownOutput;
  return output.reduce((sum, file) => sum + gzipSync(file.type === "chunk" ? file.code : file.source).length, 0);
}

/** The median CPU of a new Node process that imports `modules` in `dir`, in ms, for each case. The cases take turns. */
export async function importCpuMs(cases: { dir: string; modules: string[] }[], turns: number): Promise<number[]> {
  const times = cases.map((): number[] => []);
  for (let turn = 0; turn < turns; turn++)
    for (const [i, { dir, modules }] of cases.entries()) {
      const imports = modules.map((name) => `import "${name}";`).join("");
      const program = `${imports} const { user, system } = process.cpuUsage(); console.log((user + system) / 1000);`;
      times[i]!.push(Number(await run(dir, process.execPath, "--input-type=module", "-e", program)));
    }
  return times.map(median);
}

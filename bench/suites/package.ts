import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Benchmark } from "../benchmark.ts";
import { COLYSEUS, pack, project } from "../package/project.ts";
import { addedBy, browserBytes, importCpuMs, PAGE_HAS, TARGETS } from "../package/weight.ts";
import { RELEASE, releaseFolder } from "../release.ts";

const ROOT = join(import.meta.dirname, "../..");

/** What a server imports before Lagroom. The transport brings Express and ws. */
const SERVERS = [["@colyseus/core"], ["@colyseus/core", "@colyseus/ws-transport"]];

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
const kilobytes = (bytes: number): string => `${(bytes / 1e3).toFixed(1)} KB`;
const more = (share: number): string => `+${(share * 100).toFixed(0)}%`;

async function measure(scratch: string, turns: number): Promise<string[][]> {
  const tarballs = [
    await pack(releaseFolder(), join(scratch, "release"), "--ignore-scripts"),
    await pack(ROOT, scratch),
  ];
  const installs = [];
  for (const [i, { path }] of tarballs.entries()) {
    const dir = await project(join(scratch, `project-${i}`), ...COLYSEUS);
    const added = await addedBy(path, dir);
    installs.push({ dir, ...added, pageBytes: await browserBytes(dir, "colyseus-lagroom/impairment") });
  }
  // Three is an optional peer, and its addons count as ours.
  symlinkSync(join(ROOT, "node_modules/three"), join(installs[1]!.dir, "node_modules/three"));
  const threeBytes = await browserBytes(installs[1]!.dir, "colyseus-lagroom/three", PAGE_HAS);
  const rows = [
    ["Packages added", ...installs.map(({ packages }) => String(packages)), String(TARGETS.packages)],
    ["Disk added", ...[...installs, TARGETS].map(({ bytes }) => megabytes(bytes))],
    ["`/impairment` in a page", ...[...installs.map((it) => it.pageBytes), TARGETS.impairmentBytes].map(kilobytes)],
    ["`/three` in a page, beyond three and the SDK", "", ...[threeBytes, TARGETS.threeBytes].map(kilobytes)],
  ];
  for (const modules of SERVERS) {
    const withLagroom = installs.map(({ dir }) => ({ dir, modules: [...modules, "colyseus-lagroom"] }));
    const [aloneMs = 0, ...withMs] = await importCpuMs([{ dir: installs[1]!.dir, modules }, ...withLagroom], turns);
    rows.push([
      `Import CPU, over \`${modules.join("` and `")}\` (${aloneMs.toFixed(0)} ms)`,
      ...withMs.map((ms) => more(ms / aloneMs - 1)),
      modules.length === 1 ? more(TARGETS.importCpuShare) : "",
    ]);
  }
  return rows;
}

const benchmark: Benchmark = async ({ quick }) => {
  const turns = quick ? 3 : 11;
  const scratch = mkdtempSync(join(tmpdir(), "lagroom-weight-"));
  const rows = await measure(scratch, turns).finally(() => rmSync(scratch, { recursive: true }));
  const method =
    "Each version's tarball is installed in a project that has Colyseus's core, schema, WebSocket transport and SDK. " +
    "Disk is counted in blocks. The page's bundle has all that the entry exports, minified by Vite and gzipped. " +
    `CPU is that of a new Node process on all threads, without and with the root entry: the median of ${turns} turns. ` +
    "What is loaded on first use, such as Express, Rapier and the console's API, is paid for then.";
  return [{ title: "What installing costs", method, head: ["Measure", RELEASE, "Now", "Target"], rows }];
};

export default benchmark;

// The package as users get it. This needs the registry and minutes, so it has its own command: `npm run test:package`.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COLYSEUS, install, project } from "../../bench/package/project.ts";
import { addedBy, browserBytes, TARGETS } from "../../bench/package/weight.ts";
import manifest from "../../package.json" with { type: "json" };
import { packed, ROOT, run, serving, write } from "./project.ts";

const ENTRIES = Object.keys(manifest.exports)
  .filter((entry) => entry !== "./package.json")
  .map((entry) => entry.slice(1));
const HOST = ["colyseus@^0.18", "@colyseus/tools@^0.18", "@colyseus/sdk@^0.18", "typescript@^6", "@types/express@^5"];
/** Half of it is Rapier: once for Node, and for the page both plain and gzipped. */
const MOST_PACKED_BYTES = 10e6;
/** The CPU of an import goes by the code that it loads, which a check can measure on a busy machine. */
const MOST_ROOT_BYTES = 800e3;

/** Has bots play `game` on the host in `dir`, and returns what a spectator saw. */
const play = (dir, script, game) =>
  serving([join(dir, script)], async (url) => JSON.parse(await run(dir, process.execPath, "visit.js", url, game)));

const snippetsOf = (page) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```ts\n(import [^]*?)^```/gm)].map(([, code]) => code);

describe("the package", function () {
  this.timeout(900_000);
  const readme = snippetsOf("README.md");
  const scratch = mkdtempSync(join(tmpdir(), "lagroom-package-"));
  let repository, tarball, added;
  /** It has the least of Colyseus, and the tarball. */
  const bare = join(scratch, "bare");
  /** It has all of the newest Colyseus 0.18, and the package from a git URL. */
  const host = join(scratch, "host");
  const installed = join(bare, "node_modules/colyseus-lagroom");

  before(async () => {
    ({ repository, tarball } = await packed());
    const fromTarball = async () => {
      await project(bare, ...COLYSEUS);
      added = await addedBy(tarball.path, bare);
    };
    // npm builds it in a clone of its own, after installing what the lockfile lists.
    await Promise.all([fromTarball(), project(host, `git+file://${repository}`, ...HOST)]);
    cpSync(join(import.meta.dirname, "host"), host, { recursive: true });
    readme.forEach((code, i) => write(host, `readme-${i}.ts`, code));
    snippetsOf("docs/mounting.md").forEach((code, i) => write(host, `mounting-${i}.ts`, code));
  });
  after(() => {
    if (process.env.KEEP) console.log(`The projects are in ${scratch}`);
    else rmSync(scratch, { recursive: true });
  });

  it("passes publint, and holds only what users need", async () => {
    await run(ROOT, "npx", "publint", "run", tarball.path, "--strict");
    const stray = tarball.files
      .map(({ path }) => path)
      .filter(
        (path) =>
          !/^(dist\/|docs\/|template\/|(study|rooms\/\w+)\/plans\/|((README|CHANGELOG)\.md|LICENSE|package\.json)$)/.test(
            path,
          ) || /(?<!^template\/)\b(bench|test|examples)\/|\.map$/.test(path),
      );
    assert.deepEqual(stray, []);
    assert.ok(tarball.size < MOST_PACKED_BYTES, `It is ${tarball.size} bytes.`);
  });

  it("adds few packages and little disk to a Colyseus project", () => {
    assert.ok(added.packages <= TARGETS.packages && added.bytes <= TARGETS.bytes, JSON.stringify(added));
  });

  it("bundles for a page without Node, and its impairment is small there", async () => {
    for (const entry of ["schema", "client"]) await browserBytes(bare, `colyseus-lagroom/${entry}`);
    const bytes = await browserBytes(bare, "colyseus-lagroom/impairment");
    assert.ok(bytes <= TARGETS.impairmentBytes, `It is ${bytes} bytes.`);
  });

  it("loads little when its root is imported", () => {
    const files = new Set([join(installed, "dist/index.js")]);
    const packages = new Set();
    let bytes = 0;
    for (const file of files) {
      const code = readFileSync(file, "utf8");
      bytes += code.length;
      for (const [, name] of code.matchAll(/^(?:import|export) (?:.* from )?"(.+)";$/gm))
        if (name.startsWith(".")) files.add(join(file, "..", name));
        else if (!name.startsWith("node:")) packages.add(name);
    }
    assert.deepEqual([...packages].sort(), ["@colyseus/core", "@colyseus/schema", "msgpackr", "nanoevents"]);
    assert.ok(bytes <= MOST_ROOT_BYTES, `It loads ${bytes} bytes.`);
  });

  it("has one copy of each module, bundles nothing of Colyseus, and lists the licences of what it bundles", () => {
    const dist = join(installed, "dist");
    const code = readdirSync(join(dist, "chunks")).map((file) => readFileSync(join(dist, "chunks", file), "utf8"));
    for (const name of ["LagroomError", "MotionPlugin", "Session"])
      assert.equal(code.filter((text) => text.includes(`\nvar ${name} = class`)).length, 1, name);
    const licences = readFileSync(join(dist, "licenses.md"), "utf8");
    assert.match(licences, /^## @hpcc-js\/wasm-zstd/m);
    assert.doesNotMatch(licences, /^## @colyseus/m);
    for (const page of ["page", "console"])
      assert.match(readFileSync(join(dist, page, "licenses.md"), "utf8"), /^## three/m);
  });

  it("declares no type by a package that it does not install", async () => {
    const tsc = join(ROOT, "node_modules/@typescript/native/bin/tsc");
    const options = ["--noEmit", "--skipLibCheck", "false"];
    // Other packages' declarations have errors of their own.
    const printed = await run(host, process.execPath, tsc, ...options).catch(({ message }) => message);
    assert.deepEqual(printed.match(/^node_modules\/colyseus-lagroom.*error TS(2307|7016).*/gm), null);
  });

  it("brings one copy of Colyseus, and none of the page's libraries", async () => {
    for (const dir of [bare, host]) {
      const paths = Object.keys(JSON.parse(readFileSync(join(dir, "package-lock.json"), "utf8")).packages);
      const copies = (name) => paths.filter((path) => path.endsWith(`node_modules/${name}`)).length;
      assert.deepEqual(["@colyseus/core", "@colyseus/schema", "three"].map(copies), [1, 1, 0], dir);
    }
  });

  it("compiles under strict TypeScript, with the snippets of the README and the mounting guide", () =>
    run(host, "npx", "tsc"));

  it("runs the README's snippets", async () => {
    const [mounting, room] = ["defineServer", "MyRoom"].map((word) => readme.findIndex((code) => code.includes(word)));
    const server = readFileSync(join(host, `readme-${mounting}.js`), "utf8").replace("(2567)", `(0, "127.0.0.1")`);
    const visit = `
      const url = "http://127.0.0.1:" + server.transport.server.address().port;
      server.define("mine", (await import("./readme-${room}.js")).MyRoom);
      const client = new (await import("@colyseus/sdk")).Client(url);
      const { Session } = await import("colyseus-lagroom/client");
      const [fire, mine] = await Promise.all(["fire", "mine"].map((name) => client.create(name).then(Session.open)));
      const page = await fetch(url + "/play/");
      console.log("Saw", fire.room.state.game, ...mine.shared.bodies.keys(), page.status);
      process.exit();`;
    write(host, "readme.js", server + visit);
    assert.match(await run(host, process.execPath, "readme.js"), /Saw fire ball 200/);
  });

  it("mounts through defineServer and @colyseus/tools, behind the host's authentication, and bots finish", async () => {
    assert.deepEqual(await Promise.all([play(host, "server.js", "fire"), play(host, "tools.js", "race")]), [
      { room: "vr_fire", completed: true },
      { room: "sprint", completed: true },
    ]);
  });

  it("keeps malformed requests from ending a server that has only our rooms", async () => {
    assert.equal(await run(host, process.execPath, "rooms-only.js"), "400\n400\n404\n");
  });

  it("patches nothing and starts nothing when imported, and its plugins load no physics", async () => {
    const report = async (...entries) => JSON.parse(await run(host, process.execPath, "imports.js", ...entries));
    // Only `/three` needs this optional peer, which the other checks must do without.
    const three = join(host, "node_modules/three");
    symlinkSync(join(ROOT, "node_modules/three"), three);
    const [all, plugins] = await Promise.all([report(...ENTRIES), report("", "/impairment")]).finally(() =>
      unlinkSync(three),
    );
    // Zod shares its settings between copies of itself.
    assert.deepEqual(
      all.changed.filter((key) => !key.startsWith("globalThis.__zod")),
      [],
    );
    assert.ok(plugins.loaded.includes("colyseus-lagroom"));
    assert.deepEqual(
      plugins.loaded.filter((name) => /three|rapier|redis|fake-timers|plot/.test(name)),
      [],
    );
  });

  it("runs its commands after a plain install", async () => {
    const command = join(bare, "node_modules/.bin/lagroom");
    const lagroom = (...args) => run(bare, command, ...args);
    const [simulated, loaded] = await Promise.all([
      lagroom("simulate", "fire", "--preset", "fire-2", "--json"),
      lagroom("loadtest", "race", "--rooms", "1", "--duration", "2", "--json"),
    ]);
    assert.equal(JSON.parse(simulated).trials[0].completed, true);
    assert.equal(JSON.parse(loaded).game, "race");
    assert.match(await lagroom("study", "fire", "--check"), /5 conditions/);

    cpSync(join(ROOT, "test/fixtures/study-v1"), join(bare, "stored"), { recursive: true });
    await lagroom("study", "stored/plan.yaml", "--bots", "--groups", "3", "--data", "pilot");
    await Promise.all(["pilot", "stored"].map((dir) => lagroom("report", dir)));
    assert.ok(readFileSync(join(bare, "pilot/report.html"), "utf8").includes("<svg"));
    assert.ok(readFileSync(join(bare, "stored/report.html"), "utf8").includes("g001-t001-a1"));

    await serving([command, "serve", "--port", "0", "--data", join(bare, "data")], async (url) => {
      for (const path of ["", "config.json", "console/"]) assert.ok((await fetch(url + path)).ok, path);
      assert.equal((await fetch(`${url}console/api/overview`)).status, 401);
    });
    // The certificate is made before the server listens.
    await serving(
      [command, "serve", "--lan", "--host", "127.0.0.1", "--port", "0", "--data", join(bare, "data")],
      () => {},
    );
  });

  it("is refused by npm beside an older Colyseus", async () => {
    write(scratch, "old/package.json", "{}");
    const old = install(join(scratch, "old"), "--dry-run", tarball.path, "@colyseus/core@^0.17");
    await assert.rejects(old, /ERESOLVE[^]*@colyseus\/core/);
  });

  it("says so when Colyseus is too new", async () => {
    const core = "node_modules/@colyseus/core/package.json";
    const text = readFileSync(join(bare, core), "utf8");
    write(bare, core, JSON.stringify({ ...JSON.parse(text), version: "0.19.0" }));
    const presets = run(bare, "npx", "lagroom", "presets").finally(() => write(bare, core, text));
    await assert.rejects(presets, /needs Colyseus 0\.18, .* is 0\.19\.0/);
  });
});

// The package as users get it. This needs the registry and minutes, so it has its own command: `npm run test:package`.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { start } from "../load/support.ts";
import { checkOut, project, ROOT, run, scratch, write } from "./project.ts";

const ENTRIES = ["", "/impairment", "/schema", "/client", "/loadtest", "/study"];
const HOST = ["colyseus@^0.18", "@colyseus/tools@^0.18", "@colyseus/sdk@^0.18", "typescript@^6", "@types/express@^5"];
const PEERS = ["@colyseus/core@^0.18", "@colyseus/schema@^5"];
const MOST_PACKED_BYTES = 8e6;

/** Runs `visit` with the address that a server prints, while its process is up. */
async function serving(args, visit) {
  const server = start(process.execPath, args);
  const address = /http:\/\/\S+:\d+\//;
  let printed = "";
  server.child.stdout.on("data", (text) => (printed += text));
  try {
    await server.printed(address);
    return await visit(address.exec(printed)[0]);
  } finally {
    server.child.kill("SIGKILL");
    await server.ended;
  }
}

/** Has bots play `game` on the host in `dir`, and returns what a spectator saw. */
const play = (dir, script, game) =>
  serving([join(dir, script)], async (url) => JSON.parse(await run(dir, process.execPath, "visit.js", url, game)));

const snippetsOf = (page) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```ts\n(import [^]*?)^```/gm)].map(([, code]) => code);

describe("the package", function () {
  this.timeout(900_000);
  const readme = snippetsOf("README.md");
  let packed, tarball, bare, host, fromGit;

  before(async () => {
    const repository = await checkOut();
    // npm builds it in a clone of its own, after installing what the lockfile lists.
    fromGit = project("git", `git+file://${repository}`, ...HOST);
    fromGit.catch(() => {});
    symlinkSync(join(ROOT, "node_modules"), join(repository, "node_modules"));
    const printed = await run(repository, "npm", "pack", "--json", "--foreground-scripts=false");
    [packed] = JSON.parse(printed);
    tarball = join(repository, packed.filename);
    [bare, host] = await Promise.all([project("bare", tarball, ...PEERS), project("host", tarball, ...HOST)]);
    cpSync(join(import.meta.dirname, "host"), host, { recursive: true });
    readme.forEach((code, i) => write(host, `readme-${i}.ts`, code));
    snippetsOf("docs/mounting.md").forEach((code, i) => write(host, `mounting-${i}.ts`, code));
  });
  after(async () => {
    await fromGit.catch(() => {});
    if (process.env.KEEP) console.log(`The projects are in ${scratch}`);
    else rmSync(scratch, { recursive: true });
  });

  it("passes publint, and holds only what users need", async () => {
    await run(ROOT, "npx", "publint", "run", tarball, "--strict");
    const stray = packed.files
      .map(({ path }) => path)
      .filter(
        (path) =>
          !/^(dist\/|docs\/|study\/plans\/|((README|CHANGELOG)\.md|LICENSE|package\.json)$)/.test(path) ||
          /\b(bench|test|examples)\/|\.map$/.test(path),
      );
    assert.deepEqual(stray, []);
    assert.ok(packed.size < MOST_PACKED_BYTES, `It is ${packed.size} bytes.`);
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
    const [all, plugins] = await Promise.all([report(...ENTRIES), report("", "/impairment")]);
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

  it("runs its commands in an empty project", async () => {
    const lagroom = (...args) => run(bare, "npx", "lagroom", ...args);
    const [simulated, loaded] = await Promise.all([
      lagroom("simulate", "fire", "--preset", "fire-2", "--json"),
      lagroom("loadtest", "race", "--rooms", "1", "--duration", "2", "--json"),
    ]);
    assert.equal(JSON.parse(simulated).trials[0].completed, true);
    assert.equal(JSON.parse(loaded).game, "race");
    assert.match(await lagroom("study", "fire", "--check"), /5 conditions/);

    const command = join(bare, "node_modules/.bin/lagroom");
    await serving([command, "serve", "--port", "0", "--data", join(bare, "data")], async (url) => {
      for (const path of ["", "config.json", "console/"]) assert.ok((await fetch(url + path)).ok, path);
    });
  });

  it("says so when Colyseus is too old or too new", async () => {
    const old = await project("old", "--legacy-peer-deps", tarball, "@colyseus/core@^0.17", "@colyseus/schema@^4");
    const message = /LagroomError: colyseus-lagroom needs Colyseus 0\.18/;
    for (const entry of ["", "/impairment"])
      await assert.rejects(
        run(old, process.execPath, "--input-type=module", "-e", `import "colyseus-lagroom${entry}"`),
        message,
      );
    await assert.rejects(run(old, "npx", "lagroom", "serve"), message);

    const manifest = "node_modules/@colyseus/core/package.json";
    const { exports, ...rest } = JSON.parse(readFileSync(join(old, manifest), "utf8"));
    const newer = { ...rest, version: "0.19.0", exports: { ...exports, "./package.json": "./package.json" } };
    write(old, manifest, JSON.stringify(newer));
    await assert.rejects(run(old, "npx", "lagroom", "presets"), /needs Colyseus 0\.18, .* is 0\.19\.0/);
  });

  it("installs from a git URL, built", async () => {
    const dir = await fromGit;
    for (const name of ["own.js", "server.js", "visit.js"]) cpSync(join(host, name), join(dir, name));
    const [visited, presets] = await Promise.all([
      play(dir, "server.js", "race"),
      run(dir, "npx", "lagroom", "presets"),
    ]);
    assert.equal(visited.completed, true);
    assert.match(presets, /fire-5/);
  });
});

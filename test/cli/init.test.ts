import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { findOrigin, manifest } from "../../cli/init/origin.ts";
import { writeProject } from "../../cli/init/project.ts";

describe("lagroom init", () => {
  let folder;
  const read = (name) => readFileSync(join(folder, name), "utf8");
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), "Lagroom init "))));
  afterEach(() => rmSync(folder, { recursive: true }));

  it("writes a room of under 25 lines and a page of under 40, which depend on this checkout", () => {
    writeProject(folder);
    const lines = (...names) => names.map(read).join("").split("\n").length - 1;
    assert.ok(lines("src/rooms/MyRoom.ts", "src/rooms/schema/MyRoomState.ts") < 25);
    assert.ok(lines("page/main.ts", "page/index.html") < 40);
    const { name, dependencies, devDependencies } = JSON.parse(read("package.json"));
    assert.match(name, /^lagroom-init-[a-z\d]+$/);
    assert.equal(resolve(folder, dependencies["colyseus-lagroom"].replace("file:", "")), resolve("."));
    assert.ok(dependencies.three && devDependencies.mocha);
  });

  const commit = "0123456789abcdef0123456789abcdef01234567";
  for (const [source, resolved, spec = resolved] of [
    ["a registry", "https://registry.example/colyseus-lagroom/-/colyseus-lagroom-0.1.0.tgz", `^${manifest.version}`],
    ["a git host", `git+ssh://git@git.example/someone/lagroom.git#${commit}`],
    ["a local repository", `git+file:///somewhere/lagroom#${commit}`],
    ["a tarball's URL", "https://files.example/colyseus-lagroom-0.1.0.tgz"],
  ]) {
    it(`depends on ${source} if npm installed the package from there`, () => {
      mkdirSync(join(folder, "node_modules"));
      const packages = { "node_modules/colyseus-lagroom": { resolved } };
      writeFileSync(join(folder, "node_modules/.package-lock.json"), JSON.stringify({ packages }));
      assert.deepEqual(findOrigin(join(folder, "node_modules/colyseus-lagroom")), { spec });
    });
  }

  it("keeps a repository's own README", () => {
    writeFileSync(join(folder, "README.md"), "Mine");
    assert.deepEqual(writeProject(folder), ["README.md"]);
    assert.equal(read("README.md"), "Mine");
    assert.match(read("page/main.ts"), /Playspace/);
  });

  for (const [name, make] of Object.entries({
    "package.json": (path) => writeFileSync(path, "{}"),
    "tsconfig.json": (path) => symlinkSync("nowhere", path),
    src: (path) => writeFileSync(path, "A file where a folder must be"),
    "page/main.ts": (path) => mkdirSync(path, { recursive: true }),
  })) {
    it(`writes nothing if ${name} is in the way`, () => {
      make(join(folder, name));
      const before = readdirSync(folder, { recursive: true });
      assert.throws(() => writeProject(folder), new RegExp(`in the way: ${name}\\. `));
      assert.deepEqual(readdirSync(folder, { recursive: true }), before);
    });
  }
});

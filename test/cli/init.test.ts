import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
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

// Follows docs/adding-a-game.md in a copy of the repository.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { copyTree, ROOT, run, write } from "./project.ts";

const page = readFileSync(join(ROOT, "docs/adding-a-game.md"), "utf8");

/** Each run of added lines goes after the line that stands before it. */
function patch(dir, diff) {
  for (const [, file, hunks] of diff.matchAll(/^--- (.+)\n((?:[ +].*\n)+)/gm)) {
    let text = readFileSync(join(dir, file), "utf8");
    for (const [, before, added] of hunks.matchAll(/^ (.*\n)((?:\+.*\n)+)/gm)) {
      assert.ok(text.includes(before), `${file} has no line ${before}`);
      text = text.replace(before, () => before + added.replaceAll(/^\+/gm, ""));
    }
    write(dir, file, text);
  }
}

describe("the game in docs/adding-a-game.md", function () {
  this.timeout(900_000);
  let dir;
  const node = (...args) => run(dir, process.execPath, "--import", "tsx", ...args);

  before(async () => {
    dir = mkdtempSync(join(tmpdir(), "lagroom-game-"));
    await copyTree(dir);
    symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"));
    for (const [, file, code] of page.matchAll(/^```\w+\n(?:\/\/|#) (\S+)\n([^]*?)^```/gm)) write(dir, file, code);
    patch(dir, page.match(/^```diff\n([^]*?)^```/m)[1]);
  });
  after(() => rmSync(dir, { recursive: true }));

  it("changes one file outside its folder", () => {
    const files = [...page.matchAll(/^```\w+\n(?:\/\/|#) (\S+)|^--- (\S+)/gm)].map(
      ([, made, changed]) => made ?? changed,
    );
    assert.deepEqual(
      files.filter((file) => !file.startsWith("rooms/touch/")),
      ["rooms/index.ts"],
    );
  });

  it("type-checks", () => run(dir, "npx", "tsc", "--noEmit"));

  it("keeps to the layers", () => run(dir, "npx", "eslint", "rooms/touch", "rooms/index.ts"));

  it("is built into the page, without its room", async () => {
    await run(dir, "npm", "run", "build", "--", "page");
    const assets = join(dir, "dist/page/assets");
    const scripts = readdirSync(assets).filter((file) => file.endsWith(".js"));
    const code = scripts.map((file) => readFileSync(join(assets, file), "utf8")).join();
    assert.ok(code.includes("Touch the ball first.") && code.includes("The quicker player gets the point."));
    assert.ok(!code.includes("setUpTrial"));
  });

  it("is finished by bots, and the slow link wins balls only under adaptive", async () => {
    const slowWins = async (netcode) => {
      const options = ["--link", "0", "--link", "200", "--trials", "5", "--netcode", netcode, "--json"];
      const { trials } = JSON.parse(await node("cli/main.ts", "simulate", "touch", ...options));
      assert.ok(trials.every(({ completed, scores }) => completed && scores[0] + scores[1] === 9));
      return trials.reduce((sum, { scores }) => sum + scores[1], 0);
    };
    const [reference, adaptive] = await Promise.all(["reference", "adaptive"].map(slowWins));
    assert.ok(reference < 5 && adaptive > 10, `${reference} and ${adaptive} of 45`);
  });

  it("has a valid plan", () => node("cli/main.ts", "study", "rooms/touch/plans/touch.yaml", "--check"));
});

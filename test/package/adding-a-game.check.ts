// Follows docs/adding-a-game.md in a user's project, made from the tarball.
import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import {
  chromePath,
  launch,
  leave,
  NO_BROWSER,
  pointAt,
  press,
  until,
  viewOf,
  visit,
} from "../browser/support/index.ts";
import { freePort } from "../load/support.ts";
import { ROOT, run, serving, userProject, write } from "./project.ts";

const page = readFileSync(join(ROOT, "docs/adding-a-game.md"), "utf8");

/** The words of the page's first command that starts so. */
function command(start) {
  const line = page.split("\n").find((line) => line.startsWith(start));
  assert.ok(line, `The page has no command ${start}`);
  return line.split(" ");
}

describe("the game in docs/adding-a-game.md", function () {
  this.timeout(900_000);
  let dir, browser;
  const bin = (name) => join(dir, "node_modules/.bin", name);
  const npx = (start, ...more) => {
    const [, name, ...args] = command(`npx ${start}`);
    return run(dir, bin(name), ...args, ...more);
  };
  const serve = (args, use) => serving([bin("lagroom"), ...args, "--port", "0"], use, { cwd: dir });

  /** Opens an address, and fails if the page throws, logs an error or asks another host. */
  async function browse(url, use) {
    assert.ok(chromePath, NO_BROWSER);
    const tab = await visit((browser ??= await launch()), url);
    await use(tab).finally(() => leave(tab));
    assert.deepEqual(tab.faults, []);
  }

  before(async () => {
    dir = await userProject("touch", ...command("npm install").slice(2));
    for (const [, file, code] of page.matchAll(/^```\w+\n(?:\/\/|#) (\S+)\n([^]*?)^```/gm)) write(dir, file, code);
  });
  after(() => browser?.close());

  it("is finished by bots, and the slow link wins balls only under adaptive", async () => {
    const slowWins = async (netcode) => {
      const { trials } = JSON.parse(await npx("lagroom simulate", "--netcode", netcode, "--json"));
      assert.ok(trials.every(({ completed, scores }) => completed && scores[0] + scores[1] === 9));
      return trials.reduce((sum, { scores }) => sum + scores[1], 0);
    };
    const [reference, adaptive] = await Promise.all(["reference", "adaptive"].map(slowWins));
    assert.ok(reference < 5 && adaptive > 10, `${reference} and ${adaptive} of 45`);
  });

  it("is load-tested", async () => {
    const { game, joined, errors } = JSON.parse(await npx("lagroom loadtest", "--json"));
    assert.deepEqual({ game, joined, errors }, { game: "touch", joined: 4, errors: 0 });
  });

  it("is piloted, and then reported and replayed from a folder that has been moved", async () => {
    assert.match(await npx("lagroom study"), /Bots played 4 trials.*lagroom report pilot --game touch.index\.ts/);
    assert.match(await npx("lagroom report"), /Analysed 4 simulated trials/);
    renameSync(join(dir, "pilot"), join(dir, "moved"));
    assert.match(await run(dir, bin("lagroom"), "report", "moved"), /Analysed 4 simulated trials/);
    assert.match(readFileSync(join(dir, "moved/report.html"), "utf8"), /Touching a ball first[^]*<svg/);
    await serve(["serve", "./touch", "--data", "moved"], async (url) => {
      const token = readFileSync(join(dir, "moved/console-token"), "utf8").trim();
      await browse(`${url}console/replay/?trial=g001-t001-a1#token=${token}`, async (tab) => {
        await tab.getByRole("slider", { name: "Seek" }).fill("1000");
        await tab
          .getByRole("region", { name: /P1 saw/ })
          .getByText("Touch the ball")
          .waitFor();
      });
    });
  });

  it("is shown to a study's participant", () =>
    serve(["study", "plans/touch.yaml", "--data", "people"], async (url, printed) => {
      const [link] = await printed(/http\S+\?study=\S+/);
      await browse(link, (tab) => until(tab, ({ seat, scores }) => seat > 0 && scores));
    }));

  it("compiles, and is played by mouse in the page of the user's own server", async () => {
    await run(dir, bin("tsc"));
    const port = await freePort();
    const listening = `await import("./build/server.js"); console.log("http://127.0.0.1:${port}/");`;
    const play = async (tab) => {
      await tab.getByRole("button").filter({ hasText: "Throw one extinguisher" }).locator("img").waitFor();
      await tab.getByRole("button").filter({ hasText: "Touch the ball first." }).click();
      await press(tab, "Create a room");
      await until(tab, ({ seat }) => seat === 1);
      // The other player stands still. A bot would win every ball against a busy machine.
      await browse(`${tab.url()}&start=join`, async (other) => {
        for (const player of [tab, other]) await press(player, "I am ready");
        while (!(await viewOf(tab)).result) await pointAt(tab, "ball");
        await other.getByText("Game over").waitFor();
        assert.deepEqual((await viewOf(other)).scores, [9, 0]);
      });
    };
    const options = { cwd: dir, env: { PORT: port } };
    await serving(["--input-type=module", "-e", listening], (url) => browse(`${url}play/`, play), options);
  });

  it("says what to install, where tsx or esbuild is missing", async () => {
    for (const [name, path] of [
      ["esbuild", "build/touch"],
      ...(process.features.typescript ? [] : [["tsx", "touch"]]),
    ]) {
      const [there, away] = [join(dir, "node_modules", name), join(dir, name)];
      renameSync(there, away);
      const refused = run(dir, bin("lagroom"), "serve", path, "--port", "0").finally(() => renameSync(away, there));
      await assert.rejects(refused, new RegExp(`needs the package ${name}. Run: npm install ${name}`));
    }
  });
});

// Follows docs/three.md, from an empty folder and the tarball.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { install } from "../../bench/package/project.ts";
import { launch } from "../browser/support/browser.ts";
import { lob, observe, openPage, takeBall } from "./players.ts";
import { packed, run, serving } from "./project.ts";

describe("the project that `lagroom init` writes", function () {
  this.timeout(300_000);
  let empty, folder, name;
  const dependencyIn = (dir) =>
    JSON.parse(readFileSync(join(dir, "package.json"), "utf8")).dependencies["colyseus-lagroom"];

  before(async () => {
    const { scratch, tarball } = await packed();
    [empty, name] = [join(scratch, "empty"), basename(tarball.path)];
    folder = join(empty, "catch");
    mkdirSync(empty);
    cpSync(tarball.path, join(empty, name));
    await run(empty, "npx", "--yes", "--prefer-offline", "--package", `./${name}`, "lagroom", "init", "catch");
    await install(folder);
  });

  it("depends on the tarball, or on a copy of the package if npm kept no record of that", async () => {
    assert.equal(dependencyIn(folder), `file:../${name}`);
    const unrecorded = join(folder, "global/node_modules/colyseus-lagroom");
    cpSync(join(folder, "node_modules/colyseus-lagroom"), unrecorded, { recursive: true });
    await run(empty, process.execPath, join(unrecorded, "dist/cli/main.js"), "init", "other");
    assert.equal(dependencyIn(join(empty, "other")), "file:vendor/colyseus-lagroom");
    assert.ok(existsSync(join(empty, "other/vendor/colyseus-lagroom/dist/index.js")));
    // That copy can start a project too. It is moved to where its imports are installed.
    cpSync(join(empty, "other/vendor"), join(folder, "global/vendor"), { recursive: true });
    await run(
      empty,
      process.execPath,
      join(folder, "global/vendor/colyseus-lagroom/dist/cli/main.js"),
      "init",
      "third",
    );
    const threeIn = (dir) => JSON.parse(readFileSync(join(dir, "package.json"), "utf8")).dependencies.three;
    assert.equal(threeIn(join(empty, "third")), threeIn(folder));
  });

  it("type-checks", () => run(folder, "npm", "run", "typecheck"));

  it("passes its test on a bad link", async () => assert.match(await run(folder, "npm", "test"), /1 passing/));

  it("passes its load test, with catches", async () => {
    const flags = ["--rooms", "2", "--duration", "6", "--json"];
    const { errors, completed } = JSON.parse(await run(folder, "npm", "run", "--silent", "loadtest", "--", ...flags));
    assert.ok(errors === 0 && completed >= 2, `${errors} errors and ${completed} catches`);
  });

  it("serves a page on which a headset and a mouse throw the ball to each other, and switch their links", async () => {
    const play = async (url) => {
      const headset = await openPage(browser, url, true);
      await headset.getByText("Round trip").waitFor();
      const mouse = await openPage(browser, url);
      await mouse.getByLabel("Your link").selectOption("satellite");
      await mouse.getByText("100 ± 10 ms each way").waitFor();
      await mouse.getByText(/Round trip: [2-9]\d\d ms/).waitFor();
      assert.equal(await headset.getByLabel("Your link").inputValue(), "clean");
      const { room, until } = await observe(url, "my_room");

      await headset.getByRole("button", { name: "Enter VR" }).click();
      await headset.waitForFunction("renderer.xr.isPresenting");
      await headset.evaluate("device.position.set(0, 1.2, -1.5)");
      await headset.evaluate(takeBall, 1);
      await until(({ bodies }) => bodies.get("ball").holder === 1);
      await headset.evaluate("device.position.set(0, 1.6, 0)");

      await mouse.mouse.move(240, 120);
      await mouse.mouse.down();
      await headset.evaluate(lob, [4, 4.3]);
      await until(({ bodies }, { catches }) => bodies.get("ball").holder === 2 && catches === 1);
      await mouse.mouse.up();

      await mouse.keyboard.down("Space");
      await mouse.getByText("Let go to throw").waitFor();
      await headset.evaluate(takeBall, 1.2);
      await mouse.keyboard.up("Space");
      await until(({ bodies }, { catches }) => bodies.get("ball").holder === 1 && catches === 2);
      assert.deepEqual([...headset.faults, ...mouse.faults], []);
      await room.leave();
    };
    const browser = await launch();
    // This is `npm start`, without the processes between, which would outlive a kill.
    await serving(["--import=tsx", "src/index.ts", "--port", "0"], play, { cwd: folder }).finally(() =>
      browser.close(),
    );
  });
});
